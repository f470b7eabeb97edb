#include <map>
#include <set>

#include "openxr/monado_input.hpp"

// Gamepads, trackers and changes of profile.
namespace test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::IsEmpty;

/// Acts out devices that Monado has no driver for. What is worked is an OpenXR component, found through the
/// suggested bindings, so the way from a path to an event is the real one.
class MonadoPretending : public MonadoInput {
public:
    MonadoPretending() {
        REPLACE_XR(xrGetCurrentInteractionProfile, [this](auto real, auto handle, XrPath user, auto state) {
            const auto found = plugged_.find(text(user));
            if (found == plugged_.end()) return is_tracker(user) ? XR_SUCCESS : real(handle, user, state);
            return xrStringToPath(instance, (std::string(profile_prefix) + found->second).c_str(),
                                  &state->interactionProfile);
        });
        const auto get = [this](auto real, auto handle, const XrActionStateGetInfo* info, auto state) {
            if (!plugged_.contains(text(info->subactionPath))) return real(handle, info, state);
            const std::string path = component(info->action, info->subactionPath);
            state->isActive = missing.contains(path) ? XR_FALSE : XR_TRUE;
            if constexpr (requires { state->currentState.y; }) {
                state->currentState.y = values[path];
            } else if constexpr (requires { state->currentState; }) {
                state->currentState = static_cast<decltype(state->currentState)>(values[path]);
            }
            return XR_SUCCESS;
        };
        REPLACE_XR(xrGetActionStateBoolean, get);
        REPLACE_XR(xrGetActionStateFloat, get);
        REPLACE_XR(xrGetActionStatePose, get);
        REPLACE_XR(xrGetActionStateVector2f, get);
        REPLACE_XR(xrApplyHapticFeedback, [this](auto, auto, const XrHapticActionInfo* info, auto) {
            motors.push_back(component(info->action, info->subactionPath));
            return XR_SUCCESS;
        });
        REPLACE_XR(xrStopHapticFeedback, [](auto, auto, auto) { return XR_SUCCESS; });
    }

    void plug(const std::string& user, const std::string& profile) {
        plugged_[user] = profile;
        Spy::post(XrEventDataInteractionProfileChanged{XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED});
    }

    void unplug(const std::string& user) {
        plugged_.erase(user);
        Spy::post(XrEventDataInteractionProfileChanged{XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED});
    }

    /// An early revision of the extension, which has no wrists or ankles. Every tracker is a metre above the floor.
    void offer_trackers() {
        act::offer("XR_HTCX_vive_tracker_interaction");
        REPLACE_XR(xrCreateAction, [](auto real, auto set, const XrActionCreateInfo* info, auto action) {
            XrActionCreateInfo plain = *info;
            if (std::string_view(info->actionName).starts_with("tracker")) plain.countSubactionPaths = 0;
            return real(set, &plain, action);
        });
        answer_suggestion = [](const Suggestion& it) -> std::optional<XrResult> {
            if (it.profile != "htc/vive_tracker_htcx") return std::nullopt;
            return it.mentions("wrist") || it.mentions("ankle") ? XR_ERROR_PATH_UNSUPPORTED : XR_SUCCESS;
        };
        REPLACE_XR(xrCreateActionSpace, [this](auto real, auto handle, const XrActionSpaceCreateInfo* info,
                                               auto space) {
            if (!is_tracker(info->subactionPath)) return real(handle, info, space);
            const XrReferenceSpaceCreateInfo fixed{
                XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, XR_REFERENCE_SPACE_TYPE_STAGE, {{0, 0, 0, 1}, {0, 1, 0}}};
            return xrCreateReferenceSpace(handle, &fixed, space);
        });
    }

    std::map<std::string, float> values;  ///< By component. A stick's is its y.
    std::set<std::string> missing;        ///< Components whose actions are inactive.
    Lines motors;

private:
    bool is_tracker(XrPath user) const { return text(user).starts_with("/user/vive_tracker_htcx"); }

    std::string component(XrAction action, XrPath user) const {
        for (const Suggestion& suggestion : suggestions) {
            if (suggestion.result != XR_SUCCESS || suggestion.profile != plugged_.at(text(user))) continue;
            for (const auto& [bound, path] : suggestion.bindings) {
                if (bound == action && path.starts_with(text(user))) return path;
            }
        }
        throw std::logic_error("an action was used that the current profile does not bind");
    }

    std::map<std::string, std::string> plugged_;
};

TEST_F(MonadoPretending, AGamepadFillsTheHandsThatAreEmptyWithoutPoses) {
    open();
    plug("/user/gamepad", "microsoft/xbox_controller");
    EXPECT_THAT(settle(), IsEmpty());
    wire(Hand::left).active = false;
    EXPECT_EQ(send(), Lines{"left_hand changed"});
    EXPECT_EQ(input().left().profile()->kind, ProfileKind::gamepad);
    EXPECT_EQ(input().right().profile()->kind, ProfileKind::controller);
    EXPECT_FALSE(device(Role::left_hand).motion || device(Role::left_hand).aim);
    EXPECT_FALSE(session->locate(Role::left_hand, std::chrono::steady_clock::now()));
    wire(Hand::right).active = false;
    EXPECT_EQ(send(), Lines{"right_hand changed"});

    for (const auto& [component, event] : std::map<std::string, std::string>{
             {"trigger_left/value", "left_hand trigger touch, hairline_on, press, click, axis"},
             {"shoulder_right/click", "right_hand grip touch, hairline_on, press, click, axis"},
             {"thumbstick_left/click", "left_hand pad press"},
             {"thumbstick_right", "right_hand dpad_up press"},
             {"x/click", "left_hand button_one press"},
             {"y/click", "left_hand button_two press"},
             {"a/click", "right_hand button_one press"},
             {"b/click", "right_hand button_two press"},
             {"menu/click", "left_hand start_menu press"}}) {
        values["/user/gamepad/input/" + component] = 1;
        EXPECT_THAT(settle(), testing::AllOf(Contains(event), testing::Each(testing::StartsWith(event.substr(0, 5)))));
    }
    must(input().vibrate(Role::right_hand, 10ms));
    EXPECT_EQ(motors, Lines{"/user/gamepad/output/haptic_right"});
}

TEST_F(MonadoPretending, TrackersComeByRoleAndStayInTheOrderOfTheirIds) {
    const std::string waist = "/user/vive_tracker_htcx/role/waist";
    offer_trackers();
    open();
    EXPECT_EQ(devices.size(), 3U);
    plug(waist, "htc/vive_tracker_htcx");
    EXPECT_EQ(settle(), Lines{"waist connected"});
    plug("/user/vive_tracker_htcx/role/left_foot", "htc/vive_tracker_htcx");
    EXPECT_EQ(settle(), Lines{"left_foot connected"});
    EXPECT_TRUE(std::ranges::is_sorted(devices, {}, &Device::id));
    EXPECT_EQ(device(Role::waist).kind, DeviceClass::tracker);
    EXPECT_TRUE(close_to(device(Role::waist).motion.value().pose.position, {0, 1, 0}));
    EXPECT_TRUE(
        close_to(session->locate(Role::waist, std::chrono::steady_clock::now()).value().pose.position, {0, 1, 0}));

    values[waist + "/input/menu/click"] = values[waist + "/input/system/click"] = 1;
    EXPECT_EQ(settle(), (Lines{"waist button_two press", "waist start_menu press"}));
    must(input().vibrate(Role::waist, 10ms));
    EXPECT_EQ(motors, Lines{waist + "/output/haptic"});
    unplug(waist);
    EXPECT_EQ(settle(), (Lines{"waist button_two release!", "waist start_menu release!", "waist disconnected"}));
    EXPECT_EQ(devices.size(), 5U);
}

TEST_F(MonadoPretending, AHandFollowsEveryChangeOfProfile) {
    open();
    plug("/user/hand/left", "ext/hand_interaction_ext");
    EXPECT_EQ(settle(), Lines{"left_hand changed"});
    EXPECT_EQ(input().left().profile()->kind, ProfileKind::bare_hand);
    values["/user/hand/left/input/pinch_ext/value"] = 0.6F;
    EXPECT_EQ(settle(), Lines{"left_hand trigger touch, hairline_on, press, axis"});
    plug("/user/hand/left", "htc/vive_controller");
    EXPECT_EQ(settle(), (Lines{"left_hand trigger release!, hairline_off!, untouch!, axis!", "left_hand changed"}));

    values["/user/hand/left/input/squeeze/click"] = 0.8F;  // As when the user has rebound it to something analog.
    step();
    EXPECT_EQ(input().left().grip(), 1.0F);
}

TEST_F(MonadoPretending, ASensorThatIsNeverActiveDoesNotSilenceItsControl) {
    open();
    missing = {"/user/hand/left/input/x/touch", "/user/hand/left/input/menu/click"};
    plug("/user/hand/left", "oculus/touch_controller");
    settle();
    values["/user/hand/left/input/x/click"] = 1;
    EXPECT_EQ(settle(), Lines{"left_hand button_one press"});
    EXPECT_EQ(device(Role::left_hand).controls.inactive, mask_of(Control::start_menu));
}

}  // namespace
}  // namespace test
