#pragma once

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
};

/// The runtime seam. A frame is `wait_frame`, `sample`, `end_frame`, and frames never overlap. `end_frame` and
/// `Swapchain::release` may come from another thread than the rest. A frame that is not ended is dropped by the next
/// `wait_frame`.
///
/// A call that finds the runtime dead fails with `runtime_lost`. The session then destroys its swapchains, calls
/// `disconnect`, and goes on calling `wait_frame` alone.
class Runtime {
public:
    virtual ~Runtime() = default;

    virtual Result<> connect() = 0;
    virtual void disconnect() = 0;

    /// While disconnected: whether `connect` is worth trying in this frame.
    virtual bool may_be_back() = 0;

    virtual const RuntimeInfo& info() const = 0;

    /// Waits for the next frame and begins it. While paused or disconnected it only lets time pass.
    virtual Result<> wait_frame() = 0;
    virtual Time display_time() const = 0;

    virtual Result<> sample(Snapshot& snapshot) = 0;

    /// In standing space.
    virtual std::optional<Motion> locate(DeviceId device, Time time) = 0;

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
