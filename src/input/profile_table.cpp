#include "input/profile_table.hpp"

#include <array>

namespace vergence::detail::profile_table {
namespace {

constexpr Parts vive_wand{.trigger = {"trigger", value},
                          .grip = {"squeeze", click},
                          .pad = {"trackpad", trackpad | click | touch},
                          .button_two = {"menu", click},
                          .start_menu = {"system", click | reserved}};

constexpr Parts oculus_touch{.trigger = {"trigger", value | touch},
                             .grip = {"squeeze", value},
                             .pad = {"thumbstick", stick | click | touch},
                             .button_one = {"x", "a", click | touch},
                             .button_two = {"y", "b", click | touch},
                             .start_menu = {"menu", "", click}};

constexpr Parts mixed_reality{.trigger = {"trigger", value},
                              .grip = {"squeeze", click},
                              .pad = {"thumbstick", stick | click},
                              .pad2 = {"trackpad", trackpad | click | touch},
                              .button_two = {"menu", click}};

constexpr Parts select_and_squeeze{.trigger = {"select", value}, .grip = {"squeeze", value}, .motor = {}};

// clang-format off
constexpr auto table = std::to_array<Row>({
    {"khr/simple_controller", "Simple controller", openxr_1_0,
     {.trigger = {"select", click}, .button_two = {"menu", click}}},
    {"khr/generic_controller", "Generic controller", "XR_KHR_generic_controller",
     {.trigger = {"trigger", value}, .grip = {"squeeze", value}, .pad = {"thumbstick", stick | click},
      .button_one = {"primary", click}, .button_two = {"secondary", click}}},

    {"valve/index_controller", "Valve Index", openxr_1_0,
     {.trigger = {"trigger", value | touch}, .grip = {"squeeze", value | force},
      .pad = {"thumbstick", stick | click | touch}, .pad2 = {"trackpad", trackpad | force | touch},
      .button_one = {"a", click | touch}, .button_two = {"b", click | touch},
      .start_menu = {"system", click | touch | reserved}}},
    {"valve/frame_controller_valve", "Steam Frame", "XR_VALVE_frame_controller_interaction",
     {.trigger = {"trigger", value | touch}, .grip = {"squeeze", value | touch},
      .pad = {"thumbstick", stick | click | touch},
      .button_one = {"dpad_down", "a", click | touch}, .button_two = {"dpad_left", "b", click | touch},
      .start_menu = {"view", "menu", click | touch}}},

    {"htc/vive_controller", "Vive wand", openxr_1_0, vive_wand},
    {"htc/vive_cosmos_controller", "Vive Cosmos", "XR_HTC_vive_cosmos_controller_interaction",
     {.trigger = {"trigger", value}, .grip = {"squeeze", click}, .pad = {"thumbstick", stick | click | touch},
      .button_one = {"x", "a", click}, .button_two = {"y", "b", click}, .start_menu = {"menu", "", click}}},
    {"htc/vive_focus3_controller", "Vive Focus 3", "XR_HTC_vive_focus3_controller_interaction",
     {.trigger = {"trigger", value | touch}, .grip = {"squeeze", value | touch},
      .pad = {"thumbstick", stick | click | touch},
      .button_one = {"x", "a", click}, .button_two = {"y", "b", click}, .start_menu = {"menu", "", click}}},

    {"oculus/touch_controller", "Oculus Touch", openxr_1_0, oculus_touch},
    {"facebook/touch_controller_pro", "Touch Pro", "XR_FB_touch_controller_pro", oculus_touch},
    {"meta/touch_controller_plus", "Touch Plus", "XR_META_touch_controller_plus", oculus_touch},
    {"meta/touch_pro_controller", "Touch Pro (OpenXR 1.1)", openxr_1_1, oculus_touch},
    {"meta/touch_plus_controller", "Touch Plus (OpenXR 1.1)", openxr_1_1, oculus_touch},
    {"meta/touch_controller_rift_cv1", "Touch for Rift", openxr_1_1, oculus_touch},
    {"meta/touch_controller_quest_1_rift_s", "Touch for Quest and Rift S", openxr_1_1, oculus_touch},
    {"meta/touch_controller_quest_2", "Touch for Quest 2", openxr_1_1, oculus_touch},
    {"oculus/go_controller", "Oculus Go", openxr_1_0,
     {.trigger = {"trigger", click}, .pad = {"trackpad", trackpad | click | touch},
      .button_two = {"back", click}, .start_menu = {"system", click | reserved}, .motor = {}}},

    {"bytedance/pico_neo3_controller", "Pico Neo3", "XR_BD_controller_interaction", oculus_touch},
    {"bytedance/pico4_controller", "Pico 4", "XR_BD_controller_interaction", oculus_touch},
    {"bytedance/pico_ultra_controller_bd", "Pico 4 Ultra", "XR_BD_ultra_controller_interaction", oculus_touch},
    {"bytedance/pico_g3_controller", "Pico G3", "XR_BD_controller_interaction",
     {.trigger = {"trigger", value}, .pad = {"thumbstick", stick | click}, .button_two = {"menu", click},
      .motor = {}}},

    {"microsoft/motion_controller", "Windows Mixed Reality", openxr_1_0, mixed_reality},
    {"samsung/odyssey_controller", "Samsung Odyssey", "XR_EXT_samsung_odyssey_controller", mixed_reality},
    {"hp/mixed_reality_controller", "HP Reverb G2", "XR_EXT_hp_mixed_reality_controller",
     {.trigger = {"trigger", value}, .grip = {"squeeze", value}, .pad = {"thumbstick", stick | click},
      .button_one = {"x", "a", click}, .button_two = {"y", "b", click}, .start_menu = {"menu", click}}},

    {"google/daydream_controller", "Google Daydream", openxr_1_0,
     {.trigger = {"select", click}, .pad = {"trackpad", trackpad | click | touch}, .motor = {}}},
    {"huawei/controller", "Huawei controller", "XR_HUAWEI_controller_interaction",
     {.trigger = {"trigger", value}, .pad = {"trackpad", trackpad | click | touch},
      .button_two = {"back", click}, .start_menu = {"home", click}}},
    {"ml/ml2_controller", "Magic Leap 2", "XR_ML_ml2_controller_interaction",
     {.trigger = {"trigger", value}, .grip = {"shoulder", click}, .pad = {"trackpad", trackpad | click | touch},
      .button_two = {"menu", click}, .start_menu = {"home", click | reserved}}},
    {"oppo/mr_controller_oppo", "OPPO MR", "XR_OPPO_controller_interaction", oculus_touch},
    {"varjo/xr-4_controller", "Varjo XR-4", "XR_VARJO_xr4_controller_interaction",
     {.trigger = {"trigger", value | touch}, .grip = {"squeeze", click | touch},
      .pad = {"thumbstick", stick | click | touch},
      .button_one = {"a", click | touch}, .button_two = {"b", click | touch}, .start_menu = {"menu", "", click}}},
    {"yvr/touch_controller_yvr", "YVR Touch", "XR_YVR_controller_interaction",
     {.trigger = {"trigger", value | touch}, .grip = {"squeeze", click}, .pad = {"thumbstick", stick | click | touch},
      .button_one = {"x", "a", click | touch}, .button_two = {"y", "b", click | touch},
      .start_menu = {"menu", "", click}}},
    {"logitech/mx_ink_stylus_logitech", "Logitech MX Ink", "XR_LOGITECH_mx_ink_stylus_interaction",
     {.trigger = {"cluster_middle_logitech", force}, .grip = {"tip_logitech", force},
      .button_one = {"cluster_front_logitech", click}, .button_two = {"cluster_back_logitech", click},
      .start_menu = {"system", click | reserved}}},

    {"ext/hand_interaction_ext", "Bare hand", "XR_EXT_hand_interaction",
     {.trigger = {"pinch_ext", value}, .grip = {"grasp_ext", value}, .motor = {}}, ProfileKind::bare_hand},
    {"microsoft/hand_interaction", "Bare hand (Microsoft)", "XR_MSFT_hand_interaction",
     select_and_squeeze, ProfileKind::bare_hand},
    {"htc/hand_interaction", "Bare hand (HTC)", "XR_HTC_hand_interaction",
     select_and_squeeze, ProfileKind::bare_hand, Mount::htc_hand},

    {"microsoft/xbox_controller", "Xbox gamepad", openxr_1_0,
     {.trigger = {"trigger_left", "trigger_right", value}, .grip = {"shoulder_left", "shoulder_right", click},
      .pad = {"thumbstick_left", "thumbstick_right", stick | click},
      .button_one = {"x", "a", click}, .button_two = {"y", "b", click}, .start_menu = {"menu", "", click},
      .motor = {"haptic_left", "haptic_right"}},
     ProfileKind::gamepad, Mount::gamepad},

    {"htc/vive_tracker_htcx", "Vive tracker", "XR_HTCX_vive_tracker_interaction",
     vive_wand, ProfileKind::tracker, Mount::tracker},
});
// clang-format on

}  // namespace

std::span<const Row> rows() { return table; }

}  // namespace vergence::detail::profile_table
