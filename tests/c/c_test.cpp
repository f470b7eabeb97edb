#include <set>
#include <vector>

#include "c/session.hpp"

namespace test {
namespace {

using testing::HasSubstr;

constexpr vg_result refused = VG_ERROR_INVALID_ARGUMENT;
constexpr vg_pose held_out{{0.2F, 1.3F, -0.4F}, {0, 0, 0, 1}};

vg_graphics own_device() {
    vg_graphics graphics = nullptr;
    ok(vg_vulkan_create_device(VG_RUNTIME_SIMULATOR, nullptr, &graphics));
    return graphics;
}

class InC : public testing::Test, public CSession {
public:
    InC() : CSession(own_device()) {
        ok(vg_simulator_move(user, VG_ROLE_RIGHT_HAND, &held_out));
        next();
    }

    void set(vg_control control, bool pressed) {
        ok(vg_simulator_set_pressed(user, VG_ROLE_RIGHT_HAND, control, pressed));
        next();
    }
};

TEST_F(InC, InputPosesAndHapticsComeThroughTheRig) {
    auto rig = sized<vg_rig>();
    ok(vg_session_rig(session, &rig));
    rig.units_per_metre = 10;
    ok(vg_session_set_rig(session, &rig));
    vg_alias fire = 0;
    ok(vg_session_alias(session, "fire", &fire));
    ok(vg_session_bind(session, fire, VG_CONTROL_TRIGGER, VG_STAGE_CLICK));
    next();
    set(VG_CONTROL_TRIGGER, true);

    auto controller = sized<vg_controller>();
    ok(vg_frame_controller(frame, VG_ROLE_RIGHT_HAND, &controller));
    EXPECT_EQ(controller.just_pressed, VG_BIT(VG_CONTROL_TRIGGER));
    EXPECT_EQ(controller.aliases_held, VG_BIT(VG_ALIAS_USE) | VG_BIT(VG_ALIAS_UI_CLICK) | VG_BIT(fire));
    EXPECT_STREQ(controller.profile, "valve/index_controller");
    std::set<vg_input_event_kind> kinds;
    auto event = sized<vg_input_event>();
    for (std::uint32_t index = 0; ok(vg_frame_input_event(frame, index, &event)) == VG_OK; ++index)
        kinds.insert(event.kind);
    EXPECT_THAT(kinds, testing::IsSupersetOf<vg_input_event_kind>({VG_INPUT_PRESS, VG_INPUT_CLICK, VG_INPUT_ON}));

    auto motion = sized<vg_motion>();
    EXPECT_EQ(vg_frame_motion(frame, VG_ROLE_LEFT_HAND, &motion), VG_ABSENT);
    ok(vg_frame_motion(frame, VG_ROLE_RIGHT_HAND, &motion));
    EXPECT_FLOAT_EQ(motion.pose.position.y, 13.0F);
    EXPECT_EQ(motion.pose.orientation.w, 1.0F);
    auto joints = sized<vg_hand_joints>();
    EXPECT_EQ(vg_frame_joints(frame, VG_SIDE_RIGHT, &joints), VG_ABSENT);

    float amplitude = 0;
    ok(vg_session_vibrate(session, VG_ROLE_RIGHT_HAND, 100'000'000, 0.5F, 0));
    ok(vg_simulator_vibration(user, VG_ROLE_RIGHT_HAND, &amplitude));
    EXPECT_EQ(amplitude, 0.5F);
}

TEST_F(InC, ViewsOverlaysAndFadesAreSeen) {
    const vg_stereo_options foveated{.size = sizeof foveated, .foveated = 1};
    ok(vg_session_set_stereo(session, &foveated));
    auto info = sized<vg_frame_info>();
    ok(vg_frame_get_info(next(), &info));
    ASSERT_EQ(info.view_count, 4U);
    const std::array<std::uint8_t, 3> bytes{255, 0, 0};
    vg_pixels pixels{sizeof pixels, VG_PIXELS_RGB, bytes.data(), {1, 1}};
    for (std::uint32_t view = 0; view < info.view_count; ++view) ok(vg_frame_copy_pixels(frame, view, &pixels));
    std::uint32_t corners = 0;
    ok(vg_frame_hidden_area(frame, 0, VG_CLIP_SPACE_VULKAN, nullptr, 0, &corners));
    EXPECT_GT(corners, 6U);
    EXPECT_EQ(seen(), 0xFF0000);

    vg_overlay overlay = nullptr;
    ok(vg_overlay_create(session, "picture", nullptr, &overlay));
    pixels.layout = VG_PIXELS_BGR;
    ok(vg_overlay_show_pixels(overlay, &pixels, 0));
    EXPECT_EQ(seen(), 0x0000FF);
    ok(vg_session_fade_to(session, {0, 1, 0}, 1, 0));
    next();
    EXPECT_EQ(seen(), 0x00FF00);
    ok(vg_overlay_destroy(overlay));
}

TEST_F(InC, ALoadRunsItsPartsAndItsProgressHandleEndsWithIt) {
    struct Notes {
        vg_progress kept;
        int swaps;
    } notes{};
    const vg_load load{.size = sizeof load,
                       .user = &notes,
                       .work = [](void* given, vg_progress progress) -> vg_bool {
                           return vg_progress_report(static_cast<Notes*>(given)->kept = progress, 0.5F) == VG_OK;
                       },
                       .swap = [](void* given) { ++static_cast<Notes*>(given)->swaps; }};
    auto options = sized<vg_transition_options>();
    ok(vg_default_transition_options(&options));
    options.fade_out = options.fade_in = 0;
    ok(vg_transition_start(session, &load, &options));
    auto event = sized<vg_transition_event>();
    for (int count = 0; count < 500 && event.kind != VG_TRANSITION_FINISHED; ++count) {
        next();
        for (std::uint32_t index = 0; ok(vg_frame_transition_event(frame, index, &event)) == VG_OK;) ++index;
    }
    EXPECT_EQ(event.kind, VG_TRANSITION_FINISHED);
    EXPECT_EQ(event.outcome, VG_OUTCOME_OK);
    EXPECT_EQ(notes.swaps, 1);
    EXPECT_EQ(vg_progress_report(notes.kept, 1), refused);
}

TEST_F(InC, AThingIsGrabbedAClutchFollowsAndTheMenuOpens) {
    const vg_world world{.size = sizeof world,
                         .overlap = [](void*, const vg_vec3*, float, vg_object* object,
                                       vg_bool* grabbable) { return *object = 7, *grabbable = 1; },
                         .pose_of = [](void*, vg_object, vg_pose* pose) { return *pose = held_out, 1; }};
    vg_interaction interaction = nullptr;
    vg_clutch clutch = nullptr;
    ok(vg_interaction_create(session, &world, nullptr, &interaction));
    ok(vg_clutch_create(&held_out, 2, &clutch));
    vg_bool engaged = 0;
    vg_pose target{};
    const auto follow = [&] { ok(vg_clutch_update(clutch, frame, VG_ROLE_RIGHT_HAND, &engaged, &target)); };
    follow();
    set(VG_CONTROL_GRIP, true);
    follow();
    const vg_pose raised{{0.2F, 1.33F, -0.4F}, {0, 0, 0, 1}};
    ok(vg_simulator_move(user, VG_ROLE_RIGHT_HAND, &raised));
    next();
    follow();
    auto held = sized<vg_held>();
    ASSERT_EQ(vg_interaction_held(interaction, VG_SIDE_RIGHT, &held), VG_OK);
    EXPECT_EQ(held.object, 7U);
    EXPECT_NEAR(held.pose.position.y, 1.33F, 1e-5F);
    EXPECT_NEAR(target.position.y, 1.36F, 1e-5F);

    vg_menu menu = nullptr;
    ok(vg_menu_create(session, nullptr, &menu));
    const vg_menu_item item{sizeof item, VG_ITEM_SLIDER, "speed", "Speed", 2, 1, 3};
    ok(vg_menu_add(menu, &item));
    set(VG_CONTROL_BUTTON_TWO, true);
    auto state = sized<vg_menu_state>();
    ok(vg_menu_update(menu, frame, &state));
    EXPECT_TRUE(state.just_opened);
    float value = 0;
    ok(vg_menu_value(menu, "speed", &value, &engaged));
    EXPECT_EQ(value, 2);

    ok(vg_session_close(session));
    EXPECT_EQ(vg_menu_update(menu, frame, &state), refused);
    ok(vg_menu_destroy(menu));
    ok(vg_clutch_destroy(clutch));
    ok(vg_interaction_destroy(interaction));
}

TEST_F(InC, BadArgumentsAreErrorsThatSayWhy) {
    auto view = sized<vg_view>();
    const auto is_refused = [](vg_result result, const char* words) {
        EXPECT_EQ(result, refused) << words;
        EXPECT_THAT(vg_error_message(), HasSubstr(words));
    };
    is_refused(vg_frame_view(nullptr, 0, &view), "vg_frame_view: the vg_frame is null");
    is_refused(vg_frame_view(reinterpret_cast<vg_frame>(session), 0, &view), "is not one");
    is_refused(vg_frame_view(reinterpret_cast<vg_frame>(&view), 0, &view), "is not one");
    is_refused(vg_frame_view(frame, 9, nullptr), "null");
    is_refused(vg_frame_copy_pixels(frame, 0, nullptr), "null");
    is_refused(vg_session_vibrate(session, 21, 1, 1, 0), "21 is no role");
    is_refused(vg_session_set_space(session, -1), "-1 is no tracking space");
    is_refused(vg_session_set_hint(session, VG_SIDE_LEFT, VG_CONTROL_PAD, nullptr), "null");
    const auto zeroed = sized<vg_overlay_options>();
    vg_overlay overlay = nullptr;
    is_refused(vg_overlay_create(session, "flat", &zeroed, &overlay), "width");
    view.size = 0;
    is_refused(vg_frame_view(frame, 0, &view), "size is 0");

    // The new frame takes the old one's place in the table.
    vg_frame old = frame;
    next();
    is_refused(vg_frame_submit(old), "closed");
    ok(vg_session_close(session));
    is_refused(vg_session_close(session), "closed");
    EXPECT_EQ(vg_frame_submit(frame), VG_OK);
}

TEST_F(InC, ALongerStructFromANewerHeaderKeepsItsTail) {
    struct {
        vg_frame_info info;
        int later;
    } longer{{sizeof longer}, 42};
    ok(vg_frame_get_info(next(), &longer.info));
    EXPECT_EQ(longer.info.index, 1U);
    EXPECT_EQ(longer.info.size, sizeof longer);
    EXPECT_EQ(longer.later, 42);
}

TEST(C, AdoptsAProgramsVulkanDeviceAndSaysWhenNoOpenGlContextIsCurrent) {
    auto handles = sized<vg_vulkan_handles>();
    vg_graphics owner = nullptr;
    vg_graphics adopted = nullptr;
    ok(vg_vulkan_create_device(VG_RUNTIME_SIMULATOR, &handles, &owner));
    const char* const* names = nullptr;
    std::uint32_t count = 0;
    ok(vg_vulkan_extensions(VG_RUNTIME_SIMULATOR, handles.gpu, &names, &count));
    EXPECT_THAT(std::vector<std::string>(names, names + count), testing::Contains(HasSubstr("VK_KHR_")));
    ok(vg_vulkan_adopt(&handles, &adopted));
    auto view = sized<vg_view>();
    EXPECT_EQ(vg_frame_view(CSession(adopted).next(), 1, &view), VG_OK);
    EXPECT_EQ(view.eye, VG_SIDE_RIGHT);
    EXPECT_NE(view.color.view, 0U);
    ok(vg_graphics_destroy(owner));

    auto options = sized<vg_session_options>();
    options.runtime = VG_RUNTIME_SIMULATOR;
    vg_session session = nullptr;
    ok(vg_opengl_current_context(VG_CLIP_SPACE_OPENGL, &options.graphics));
    EXPECT_EQ(vg_session_open(&options, &session), VG_ERROR_CALL_ORDER);
    EXPECT_THAT(vg_error_message(), HasSubstr("no OpenGL context was current"));
    ok(vg_graphics_destroy(options.graphics));
}

}  // namespace
}  // namespace test
