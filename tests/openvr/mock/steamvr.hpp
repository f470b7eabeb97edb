#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>
#include <openvr.h>

#include <vergence/pixels.hpp>

/// A stand-in for SteamVR, which Valve's own openvr_api loads as it would the real one. It holds a program to the
/// rules in OpenVR's header, and shares no code with Vergence.
namespace steamvr {

struct Device {
    vr::ETrackedDeviceClass kind = vr::TrackedDeviceClass_Invalid;
    bool connected = false;
    glm::mat4 pose{1.0F};  ///< In standing space. A controller's is its grip; its own origin is 10 cm further forward.
    glm::vec3 velocity{0.0F};
    glm::vec3 angular_velocity{0.0F};
    vr::ETrackingResult result = vr::TrackingResult_Running_OK;
    bool pose_is_valid = true;
    std::map<vr::ETrackedDeviceProperty, std::string> texts;
    std::map<vr::ETrackedDeviceProperty, float> numbers;
    bool knows_properties = true;             ///< Otherwise they are "not yet available".
    std::map<std::string, glm::vec2> inputs;  ///< By part and slot: "trigger/pull".
};

/// A copy of a texture.
struct Picture {
    enum class Format { rgba8, rgba16_float };

    vergence::Extent size;
    Format format = Format::rgba8;
    std::vector<std::uint8_t> bytes;
    bool is_bottom_up = false;
    std::uint64_t source = 0;  ///< The image that it was copied from.
};

struct Eye {
    std::array<float, 4> tangents;  ///< Left, right, lower, upper.
    glm::mat4 pose;                 ///< In the head's space.
    std::vector<vr::HmdVector2_t> mask;
};

struct Overlay {
    std::string key;
    std::string name;
    vr::VROverlayTransformType placing = vr::VROverlayTransform_Absolute;
    glm::mat4 pose{1.0F};
    vr::VROverlayProjection_t projection{};
    vr::EVREye projection_eye = vr::Eye_Left;
    float width = 1.0F;
    vr::VRTextureBounds_t bounds{0, 0, 1, 1};
    float texel_aspect = 1.0F;
    float curvature = 0.0F;
    std::uint32_t sort_order = 0;
    std::uint32_t flags = 0;
    bool shown = false;
    bool takes_mouse = false;
    glm::vec2 mouse_scale{1.0F};
    Picture picture;
    std::optional<vergence::Extent> first_opengl_size;
    vr::VROverlayHandle_t thumbnail = vr::k_ulOverlayHandleInvalid;
    std::deque<vr::VREvent_t> events;
};

struct Pulse {
    vr::TrackedDeviceIndex_t device;
    float seconds;
    float frequency;
    float amplitude;
};

/// What lasts from `VR_Init` to `VR_Shutdown`.
struct Connection {
    vr::EVRApplicationType type = vr::VRApplication_Other;
    bool severed = false;
    bool has_polled = false;
    std::deque<vr::VREvent_t> events;
    std::string manifest;

    std::array<Picture, 2> scene;
    std::array<vr::VRTextureBounds_t, 2> bounds{};
    glm::mat4 scene_head{0.0F};  ///< That the scene is said to have been drawn from.
    glm::vec4 fade{0.0F};
    glm::vec4 background{0.0F};
    std::vector<Picture> skybox;
    std::map<vr::VROverlayHandle_t, Overlay> overlays;
    std::map<std::uint32_t, vergence::Extent> opengl_sizes;
    int overlay_changes = 0;
};

/// What real runtimes are reported to do, and the header does not say. Those that only a faulty program can notice are
/// always on, as rules.
struct Quirks {
    int manifest_refusals = 0;  ///< So many calls fail after each start.
    bool queues_pulses = false;
    bool no_compositor_in_background = false;
    bool dies_silently = false;  ///< With no event, and input that seems to go on.
    bool refuses_half_floats = false;
    bool is_xrizer = false;
};

struct World {
    World();

    // The machine and the room, for a test to set.
    bool running = true;
    Quirks quirks;
    std::map<std::string, int, std::less<>> failures;  ///< So many of the next calls of each name go unanswered.
    std::string manifest_on_record;                    ///< The first that it was given since it started.
    bool can_be_started = true;
    bool headset_present = true;
    vr::EVRInitError init_error = vr::VRInitError_None;
    std::set<std::string> lacks;  ///< Interfaces.
    /// The controllers' poses, each from `Device::pose`. At first, as on the Index, there are none of OpenXR's.
    std::map<std::string, glm::vec3> pose_points{{"grip", {0, 0, 0}}, {"handgrip", {0, 0, -0.05F}}, {"tip", {0, 0, 0}}};
    std::string device_extensions = "VK_KHR_external_memory VK_KHR_get_memory_requirements2";
    std::optional<std::uint64_t> adapter;  ///< The headset's LUID, if it is not on the first adapter.
    std::set<std::string> others_overlay_keys;
    std::array<Device, vr::k_unMaxTrackedDeviceCount> devices;
    std::array<vr::TrackedDeviceIndex_t, 2> hands{1, 2};
    std::array<Eye, 2> eyes;
    vergence::Extent eye_size{240, 250};
    glm::mat4 seat;
    vr::ChaperoneCalibrationState calibration = vr::ChaperoneCalibrationState_OK;
    std::optional<glm::vec2> play_area;
    bool dashboard_open = false;
    vr::TrackedDeviceIndex_t dashboard_device = 2;
    bool another_has_the_scene = false;
    bool asleep = false;
    bool has_proximity_sensor = true;
    bool worn = true;
    std::function<void(const char* call)> on_queue_use;

    // What the program did.
    std::optional<Connection> connection;
    std::vector<vr::EVRApplicationType> inits;
    int starts = 0;  ///< Tries to start SteamVR.
    int quits_acknowledged = 0;
    std::vector<Pulse> pulses;
    std::chrono::steady_clock::time_point motors_end;
    int manifests_refused = 0;
    int compositor_requests = 0;
    std::vector<std::string> broken_rules;

    void tell(vr::EVREventType type, vr::TrackedDeviceIndex_t device = vr::k_unTrackedDeviceIndexInvalid);
    void kill();
    void set_eye_distance(float metres);

    /// Both eyes side by side, each in its own frustum.
    vergence::Pixels look() const;
};

World& world();

/// For what other threads than the frame's can reach: starting, poses, input and pulses.
[[nodiscard]] std::unique_lock<std::recursive_mutex> lock();

}  // namespace steamvr
