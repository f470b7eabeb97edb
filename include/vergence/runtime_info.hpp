#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <vergence/error.hpp>
#include <vergence/frustum.hpp>
#include <vergence/pixels.hpp>
#include <vergence/runtime_kind.hpp>
#include <vergence/time.hpp>

namespace vergence {

/// For `automatic`, the one that `VERGENCE_RUNTIME` names, if any. Otherwise `kind`. A bad value is an error.
[[nodiscard]] Result<RuntimeKind> resolve(RuntimeKind kind);

/// Whether there is a runtime with a headset, and if not, why. It starts no session. It gives up on a
/// runtime that does not answer after 10 seconds, as `describe_runtime` does.
[[nodiscard]] Result<> check_available(RuntimeKind kind = RuntimeKind::automatic);

/// An environment variable that points a runtime's loader somewhere else than usual.
struct RuntimeOverride {
    std::string variable;
    std::string value;
};

/// Those that are set, such as `XR_RUNTIME_JSON`.
std::vector<RuntimeOverride> runtime_overrides();

/// Ask these, never which runtime it is.
struct Capabilities {
    bool hidden_area = false;
    bool depth_submission = false;
    bool without_graphics = false;  ///< A session can be opened for poses and input alone.
    bool curved_layers = false;
    bool over_other_programs = false;  ///< A session can be opened for overlays alone.
    bool stepped_clock = false;        ///< Time passes only with frames, and waits for loads.
    std::uint32_t max_layers = 0;
    Extent max_target_size;
    bool dashboard = false;    ///< The system has one, in which an overlay can be a tab.
    bool passthrough = false;  ///< The real room can show through the scene.
    bool eye_gaze = false;     ///< The headset tracks the eyes. They are read only with `SessionOptions::eye_gaze`.
    bool user_presence = false;
    bool refresh_rate_choice = false;  ///< From `RuntimeInfo::refresh_rates`.
    bool palm_pose = false;
    bool joint_source = false;            ///< It tells whether joints are measured or inferred.
    bool grip_force = false;              ///< For controllers whose `Layout` has it.
    bool steam_frame_controller = false;  ///< It has its own profile, and does not pass for Touch.
    bool runtime_messages = false;        ///< The runtime's own messages go to the log.
};

/// What a runtime does not tell is absent. Some of it is told only once frames are running.
struct RuntimeInfo {
    RuntimeKind kind = RuntimeKind::automatic;
    std::string name;
    std::string version;
    std::optional<std::string> tracking_system;
    std::optional<std::string> model;
    std::optional<std::string> serial;
    std::optional<Extent> display_size;  ///< The panel's own pixels, for one eye.
    std::optional<float> refresh_hz;
    std::optional<Duration> vsync_to_photons;
    Extent recommended_eye_size;
    std::optional<PerEye<EyeGeometry>> eyes;  ///< As of the latest frame; `field_of_view` sums them up.
    Capabilities capabilities;
    std::string api_version{};           ///< Of OpenXR or OpenVR, as it is in use: "1.1".
    std::vector<float> refresh_rates{};  ///< Hz, rising. Empty unless one can be chosen.
};

/// What the runtime tells without a session. It does not disturb a program that is in VR.
[[nodiscard]] Result<RuntimeInfo> describe_runtime(RuntimeKind kind = RuntimeKind::automatic);

}  // namespace vergence
