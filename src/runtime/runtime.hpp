#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <vergence/runtime_info.hpp>
#include <vergence/vibration.hpp>

#include "graphics/layer.hpp"
#include "runtime/snapshot.hpp"

namespace vergence {
class Simulator;
namespace openxr {
struct Extras;
}
}  // namespace vergence

namespace vergence::detail {

namespace vulkan {
class RuntimeNeeds;
}

/// The part of `SessionOptions` that runtimes need.
struct RuntimeOptions {
    std::string name;
    Graphics graphics;
    RuntimeKind runtime = RuntimeKind::automatic;
    std::shared_ptr<Simulator> simulator;
    bool overlay_only = false;
    std::shared_ptr<const vergence::openxr::Extras> openxr;
    bool eye_gaze = false;
    Duration timeout{};  ///< For the first `search`.
    std::function<bool()> keep_waiting{};
};

/// What the program has asked for while running. Only what the capabilities offer is asked for.
struct Preferences {
    bool passthrough = false;  ///< The bottom layer then has `Blend::premultiplied`.
    std::optional<float> refresh_hz;

    bool operator==(const Preferences&) const = default;
};

inline bool is_runtime_lost(const Result<>& result) {
    return !result && result.error().code == ErrorCode::runtime_lost;
}

struct Located {
    Motion motion;  ///< In standing space.
    bool tracked = false;
};

/// The runtime seam. A frame is `wait_frame`, `sample`, `end_frame`, and frames never overlap. `end_frame` and
/// `Swapchain::release` may come from another thread than the rest. A frame that is not ended is dropped by the next
/// `wait_frame`.
///
/// A call that finds the runtime dead fails with `runtime_lost`. The session then destroys its swapchains, calls
/// `disconnect`, and goes on calling `wait_frame` alone. Any other failure of `wait_frame` or `sample` costs that
/// frame, and is taken for a loss once it has lasted a second. So what can cost less, such as one pose, should not
/// fail.
class Runtime {
public:
    virtual ~Runtime() = default;

    /// The part of connecting that can block, for another thread. The job uses nothing of this object, which may be
    /// gone before it returns; what it found is then destroyed on that thread. Empty if nothing can block.
    /// With `is_retry` it does not start a runtime that the user has closed, where that can be told.
    using Found = std::shared_ptr<void>;
    using Search = std::function<Result<Found>()>;
    virtual Search search(bool is_retry) = 0;

    /// With what the search found.
    virtual Result<> connect(Found found) = 0;
    virtual void disconnect() = 0;

    /// While disconnected: whether a search is worth trying in this frame.
    virtual bool may_be_back() = 0;

    virtual const RuntimeInfo& info() const = 0;

    /// Waits for the next frame and begins it. While paused or disconnected it only lets time pass.
    virtual Result<> wait_frame() = 0;
    virtual Time display_time() const = 0;

    virtual Result<> sample(Snapshot& snapshot) = 0;

    /// Between frames: after connecting, and when they change.
    virtual Result<> apply(const Preferences& preferences) = 0;

    /// In the open frame: `Snapshot::viewpoint` again, by the latest tracking.
    virtual std::optional<Pose> locate_viewpoint() = 0;

    /// While it is connected, this and `vibrate` come from any thread, during any other call but `disconnect`.
    virtual std::optional<Located> locate(DeviceId device, Time time) = 0;

    /// Replaces what the device's motor is doing; a duration of zero stops it. A failure is not worth telling.
    virtual void vibrate(DeviceId device, const Vibration& vibration) = 0;

    /// Triangles on the eye's z = -1 plane.
    virtual Result<std::vector<glm::vec2>> hidden_area(Eye eye) = 0;

    /// Width and depth, centred on the standing origin.
    virtual std::optional<glm::vec2> play_area() = 0;

    virtual Result<std::unique_ptr<Swapchain>> create_swapchain(const ImageSpec& spec) = 0;

    /// Does nothing if no frame was begun.
    virtual Result<> end_frame(std::span<const Layer> layers) = 0;
};

}  // namespace vergence::detail
