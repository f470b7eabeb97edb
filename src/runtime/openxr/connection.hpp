#pragma once

#include <memory>

#include <vergence/openxr.hpp>

#include "runtime/openxr/actions.hpp"
#include "runtime/openxr/clock.hpp"
#include "runtime/openxr/graphics_binding.hpp"
#include "runtime/openxr/hand_trackers.hpp"
#include "runtime/openxr/instance.hpp"
#include "runtime/openxr/layer_list.hpp"
#include "runtime/openxr/refresh_rate.hpp"
#include "runtime/openxr/shared_devices.hpp"
#include "runtime/openxr/spaces.hpp"
#include "runtime/openxr/swapchain.hpp"
#include "runtime/runtime.hpp"

namespace vergence::detail::openxr {

/// What each of a session's connections is made from.
struct Setup {
    bool overlay_only = false;
    bool eye_gaze = false;
    Extras extras;
    Graphics graphics;                         ///< With none, the session is headless.
    std::unique_ptr<GraphicsBinding> binding;  ///< Null then.

    /// Those to make the instance with.
    std::vector<std::string> wanted_extensions() const;
};

/// One OpenXR instance and its session, from creation until either is lost.
class Connection {
public:
    /// `setup` must outlive it.
    static Result<std::unique_ptr<Connection>> open(Instance instance, const Setup& setup);

    Connection(Instance instance, const Setup& setup)
        : instance_(std::move(instance)), setup_(setup), extras_(setup.extras), graphics_(setup.graphics.get()) {}
    ~Connection();

    const RuntimeInfo& info() const { return info_; }
    Handles handles() const;
    const Clock& clock() const { return clock_; }
    const Spaces& spaces() const { return spaces_; }
    const SharedDevices& devices() const { return devices_; }
    const Quirks& quirks() const { return instance_.quirks(); }

    /// Drops a frame that was not ended, and follows the session's states: it begins when the runtime is ready, and
    /// ends when that says stop.
    Result<> poll_events();

    /// The runtime has told the program to quit.
    bool is_exiting() const { return is_exiting_; }

    /// Whether the runtime sets the pace now. If not, there is no frame to wait for, begin or end.
    bool has_frames() const { return running_ && graphics_ != nullptr && !is_exiting_; }

    /// Gives the display time.
    Result<Time> begin_frame();
    Result<> sample(Time time, Snapshot& snapshot);
    Result<> end_frame(std::span<const Layer> layers);

    Result<> apply(const Preferences& preferences);
    std::optional<Pose> locate_viewpoint() const;
    Result<std::vector<glm::vec2>> hidden_area(Eye eye) const;
    Result<std::unique_ptr<Swapchain>> create_swapchain(const ImageSpec& spec);

private:
    Result<> create_session();
    Result<> attach_actions();
    Result<bool> take_event(XrEventDataBuffer& event) const;
    Result<> handle(const XrEventDataBuffer& event);
    Result<> enter(XrSessionState state);
    Result<> begin_waited_frame();
    Result<> sample_devices(XrTime time, Snapshot& snapshot);
    void leave();

    /// A dead Monado fails some calls with no word of a loss. This asks, and keeps any event for `poll_events`.
    Result<> check_alive();

    Instance instance_;
    const Setup& setup_;
    const Extras& extras_;
    bool program_joined_ = false;  ///< It is owed `on_disconnect`.
    GraphicsDevice* graphics_;
    Owner<XrSession, xrDestroySession> session_;
    std::shared_ptr<SwapchainPool> swapchains_;
    Spaces spaces_;
    Actions actions_;
    HandTrackers hands_;
    Clock clock_;
    LayerList layers_;
    SharedDevices devices_;
    RefreshRate refresh_rate_;
    RuntimeInfo info_;
    std::uint32_t layer_limit_ = 0;
    XrEnvironmentBlendMode usual_blend_mode_ = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
    bool passthrough_ = false;

    std::vector<XrEventDataBuffer> kept_events_;
    XrSessionState state_ = XR_SESSION_STATE_UNKNOWN;
    bool running_ = false;
    bool stopped_ = false;  ///< It ran, and the runtime stopped it.
    bool is_exiting_ = false;
    bool owes_begin_ = false;  ///< A frame was waited for. Until it is begun, another wait would never return.
    std::optional<XrFrameState> frame_;  ///< The one that is begun and not yet ended.
    std::uint64_t hidden_area_revision_ = 0;
    std::optional<bool> user_present_;
};

}  // namespace vergence::detail::openxr
