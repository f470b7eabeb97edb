#include <algorithm>

#include <gmock/gmock.h>

#include <vergence/profile.hpp>

#include "openvr/mock/steamvr.hpp"
#include "openvr/steam_room.hpp"
#include "session/program.hpp"
#include "support/system.hpp"

// Start-up, devices and input on OpenVR.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;
using glm::vec3;
using testing::ElementsAre;
using enum SessionEvent::Kind;

/// For sessions without graphics.
class OpenVrTracking : public testing::Test {
public:
    static Result<Session> try_open() { return Session::open({.runtime = RuntimeKind::openvr}); }

    Frame next() {
        if (!session) session = must(try_open());
        return session->next_frame().value();
    }

    std::unique_ptr<Room> room = steam_room();
    steamvr::World& steam = steamvr::world();
    std::optional<Session> session;
};

TEST_F(OpenVrTracking, EachFailureToStartNamesItsCureAndLeavesNothingBehind) {
    for (const auto& [error, code, cure] :
         {std::tuple(vr::VRInitError_Init_HmdNotFound, ErrorCode::no_headset, "plug it in"),
          {vr::VRInitError_Driver_HmdInUse, ErrorCode::no_headset, "close that one"},
          {vr::VRInitError_Init_NoServerForBackgroundApp, ErrorCode::no_runtime, "start it"},
          {vr::VRInitError_Init_InstallationCorrupt, ErrorCode::no_runtime, "verify"},
          {vr::VRInitError_Init_FirmwareUpdateBusy, ErrorCode::no_runtime, "try again"},
          {vr::VRInitError_Compositor_Failed, ErrorCode::runtime_failed, "restart it [Compositor failed"}}) {
        steam.init_error = error;
        EXPECT_TRUE(fails_with(try_open(), code, cure));
    }
    steam.init_error = vr::VRInitError_None;
    steam.lacks = {vr::IVRInput_Version};
    EXPECT_TRUE(fails_with(try_open(), ErrorCode::runtime_too_old, "lacks IVRInput_0"));
    EXPECT_FALSE(steam.connection);

    steam.lacks.clear();
    EXPECT_TRUE(try_open());
    set_variable("VR_OVERRIDE", "/nonexistent");
    EXPECT_TRUE(fails_with(try_open(), ErrorCode::no_runtime, "install it from Steam"));
}

TEST_F(OpenVrTracking, TellsOfTheHeadsetAndTheRoomInOurTerms) {
    steamvr::Device& headset = steam.devices[0];
    const std::string long_serial(5000, 'S');
    headset.texts[vr::Prop_SerialNumber_String] = long_serial;
    headset.texts[vr::Prop_TrackingSystemName_String] = "lighthouse";
    headset.numbers[vr::Prop_SecondsFromVsyncToPhotons_Float] = 0.015625F;
    headset.knows_properties = false;
    next();
    const RuntimeInfo& info = session->info();
    EXPECT_FALSE(info.serial);
    EXPECT_TRUE(session->play_area().empty());

    headset.knows_properties = true;
    steam.play_area = {3, 2};
    EXPECT_EQ(next().devices()[0].serial, long_serial);
    EXPECT_EQ(info.serial, long_serial);
    EXPECT_EQ(info.tracking_system, "lighthouse");
    EXPECT_EQ(info.vsync_to_photons, 15625us);
    EXPECT_EQ(info.eyes->left.frustum, (Frustum{.left = -1.3F, .right = 1.15F, .bottom = -1.35F, .top = 1.2F}));
    EXPECT_NEAR(yaw_of(info.eyes->left.pose.orientation), 0.03F, 1e-5);
    EXPECT_EQ(session->play_area().at(2), vec3(1.5F, 0, 1));

    headset.numbers[vr::Prop_DisplayFrequency_Float] = 144;
    steam.tell(vr::VREvent_PropertyChanged, 0);
    steam.connection->events.back().data.property.prop = vr::Prop_DisplayFrequency_Float;
    next();
    EXPECT_EQ(info.refresh_hz, 144.0F);
}

TEST_F(OpenVrTracking, FillsAllSixtyFourSlotsEachWithItsClassRoleSerialAndStatus) {
    for (std::size_t slot = 3; slot < max_devices; ++slot) {
        steam.devices[slot] = {
            .kind = slot < 7 ? vr::TrackedDeviceClass_TrackingReference : vr::TrackedDeviceClass_GenericTracker,
            .connected = true,
            .pose = to_matrix({{slot, 0, 0}}),
            .texts = {{vr::Prop_SerialNumber_String, "LHR-" + std::to_string(slot)},
                      {vr::Prop_ControllerType_String, "vive_tracker_left_foot"}}};
    }
    steam.devices[63].texts[vr::Prop_ControllerType_String] = "vive_tracker_handed";
    {
        const Frame frame = next();
        ASSERT_EQ(frame.devices().size(), max_devices);
        EXPECT_EQ(frame.devices()[3].kind, DeviceClass::base_station);
        EXPECT_EQ(frame.devices()[40].serial, "LHR-40");
        EXPECT_EQ(std::ranges::count(frame.devices(), Role::left_foot, &Device::role), 1);
        EXPECT_EQ(frame.motion(Role::left_foot)->pose.position.x, 7.0F);
        EXPECT_EQ(frame.motion(Role::handheld_object)->pose.position.x, 63.0F);
    }
    for (const auto& [result, status] : {std::pair(vr::TrackingResult_Uninitialized, TrackingStatus::initializing),
                                         {vr::TrackingResult_Calibrating_InProgress, TrackingStatus::calibrating},
                                         {vr::TrackingResult_Running_OutOfRange, TrackingStatus::out_of_range},
                                         {vr::TrackingResult_Running_OK, TrackingStatus::running}}) {
        steam.devices[63].result = result;
        steam.devices[63].pose_is_valid = status == TrackingStatus::running;
        const Frame frame = next();
        ASSERT_EQ(frame.events().size(), 1U);
        EXPECT_EQ(frame.events()[0].device->status, status);
        EXPECT_EQ(frame.devices()[63].motion.has_value(), status == TrackingStatus::running);
    }
    steam.devices[63].pose[3].x = NAN;
    EXPECT_FALSE(next().motion(Role::handheld_object));
}

TEST_F(OpenVrTracking, WhenControllersTradeSidesBothHandsGoOnWorking) {
    next();
    room->set_trigger(Hand::left, 1);
    EXPECT_TRUE(next().left().held(Control::trigger));
    std::swap(steam.hands[0], steam.hands[1]);
    steam.tell(vr::VREvent_TrackedDeviceRoleChanged);
    {
        const Frame frame = next();
        EXPECT_TRUE(frame.left().cancelled(Control::trigger));
        EXPECT_FALSE(frame.right().just_pressed(Control::trigger));
        EXPECT_EQ(frame.left().device(), 2);
        EXPECT_EQ(frame.motion(Role::left_hand)->pose.position.x, 0.2F);
        EXPECT_TRUE(frame.events().empty());
    }
    room->set_trigger(Hand::left, 1);
    EXPECT_TRUE(next().left().just_pressed(Control::trigger));

    must(session->input().vibrate(Role::left_hand, 10ms, 0.5F, 80));
    EXPECT_THAT(steam.pulses, ElementsAre(testing::FieldsAre(2, 0.01F, 80, 0.5F)));
}

TEST_F(OpenVrTracking, EachMakesPartsReachTheirControlsThroughTheGeneratedBindings) {
    using enum Control;
    using Parts = std::vector<std::pair<const char*, Control>>;
    for (const auto& [type, profile, parts] : std::vector<std::tuple<const char*, const char*, Parts>>{
             {"knuckles",
              "valve/index_controller",
              {{"trigger/pull", trigger},
               {"thumbstick/click", pad},
               {"trackpad/force", pad2},
               {"a/click", button_one},
               {"b/click", button_two}}},
             {"vive_controller",
              "htc/vive_controller",
              {{"grip/click", grip}, {"trackpad/click", pad}, {"application_menu/click", button_two}}},
             {"oculus_touch",
              "oculus/touch_controller",
              {{"joystick/click", pad}, {"x/click", button_one}, {"y/click", button_two}}},
             {"holographic_controller", "microsoft/motion_controller", {{"trackpad/click", pad2}}}}) {
        steamvr::Device& left = steam.devices[1];
        left.texts[vr::Prop_ControllerType_String] = type;
        steam.tell(vr::VREvent_TrackedDeviceUpdated, 1);
        for (const auto& [part, control] : parts) {
            left.inputs.clear();
            EXPECT_EQ(next().left().profile(), find_profile(profile));
            left.inputs[part] = {1, 0};
            const Frame frame = next();
            EXPECT_EQ(frame.left().mask(Stage::press), mask_of(control)) << type << ' ' << part;
            EXPECT_FALSE(frame.right().any_button());
        }
    }
    steam.devices[2].inputs = {{"thumbstick/position", {0.6F, -0.8F}}, {"a/touch", {1, 0}}};
    EXPECT_TRUE(close_to(next().right().pad(), {0.6F, -0.8F}));
    EXPECT_TRUE(next().right().touched(button_one));
}

TEST_F(OpenVrTracking, AHandIsItsGripAndOnlyWithNoneBoundItsControllersOrigin) {
    const auto depth = [&] { return next().motion(Role::right_hand).value().pose.position.z; };
    steam.pose_points.erase("tip");
    steam.pose_points["aim"] = {0, 0, -0.25F};
    EXPECT_FLOAT_EQ(next().devices()[2].aim.value().position.z, -0.75F);
    steam.pose_points["tip"] = {0, 0, -0.2F};
    EXPECT_FLOAT_EQ(depth(), -0.5F);
    EXPECT_FLOAT_EQ(next().devices()[2].aim.value().position.z, -0.7F);
    steam.pose_points["grip"] = {0, 0, -0.1F};  // The origin.
    EXPECT_FLOAT_EQ(depth(), -0.55F);
    steam.pose_points.insert({{"openxr_grip", {0, 0, 0.03F}}, {"openxr_aim", {0, 0, -0.3F}}});
    EXPECT_FLOAT_EQ(depth(), -0.47F);
    EXPECT_FLOAT_EQ(next().devices()[2].aim.value().position.z, -0.8F);

    steam.dashboard_open = true;
    room->move(Role::right_hand, {{{0, 1, -2}}});
    EXPECT_NEAR(depth(), -1.97F, 1e-5);
    steam.dashboard_open = false;

    session.reset();
    steam.devices[2].texts[vr::Prop_ControllerType_String] = "unheard_of";
    EXPECT_FLOAT_EQ(depth(), -2.1F);

    steam.devices[1].velocity = {1, 0, 0};
    next();
    const Time asked = session->now();
    const float x = session->locate(Role::left_hand, asked + 900ms).value().pose.position.x;
    EXPECT_NEAR(x, 0.7F, Seconds(session->now() - asked).count() + 1e-4F);
}

TEST_F(OpenVrTracking, BeforeTheRoomIsSetUpTheFloorIsBelowTheSeat) {
    steam.calibration = vr::ChaperoneCalibrationState_Error;
    steam.seat = steam.devices[0].pose = glm::mat4(1.0F);
    EXPECT_EQ(next().motion(Role::head)->pose.position.y, 1.6F);
    EXPECT_FALSE(session->floor_height());

    steam.calibration = vr::ChaperoneCalibrationState_Error_PlayAreaInvalid;
    room->move(Role::head, {{{0, 1.75F, 0}}});
    EXPECT_EQ(std::ranges::count(next().events(), recentered, &SessionEvent::kind), 1);
    steam.calibration = vr::ChaperoneCalibrationState_Error_BaseStationConflict;
    EXPECT_EQ(next().motion(Role::head)->pose.position.y, 1.75F);
    EXPECT_EQ(session->floor_height(), 0.0F);
    EXPECT_EQ(session->seat().position.y, 1.6F);

    steam.tell(vr::VREvent_StandingZeroPoseReset);
    EXPECT_EQ(std::ranges::count(next().events(), recentered, &SessionEvent::kind), 1);
}

}  // namespace
}  // namespace test
