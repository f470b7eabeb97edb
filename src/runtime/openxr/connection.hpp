#pragma once

#include <memory>

#include <vergence/openxr.hpp>

#include "runtime/openxr/actions.hpp"
#include "runtime/openxr/clock.hpp"
#include "runtime/openxr/graphics_binding.hpp"
#include "runtime/openxr/hand_trackers.hpp"
#include "runtime/openxr/instance.hpp"
#include "runtime/openxr/layer_list.hpp"
#include "runtime/openxr/spaces.hpp"
#include "runtime/openxr/swapchain.hpp"
#include "runtime/runtime.hpp"

namespace vergence::detail::openxr {

/// One OpenXR instance and its session, from creation until either is lost.
class Connection {
public:
    /// Those to make the instance with.
    static std::vector<std::string> wanted_extensions(bool overlay_only, const Extras& extras,
                                                      const GraphicsBinding* binding);

    /// With no graphics and no binding, the session is headless. What it is given must outlive it.
    static Result<std::unique_ptr<Connection>> open(Instance instance, bool overlay_only, const Extras& extras,
                                                    GraphicsDevice* graphics, GraphicsBinding* binding);

    Connection(Instance instance, const Extras& extras, GraphicsDevice* graphics)
        : instance_(std::move(instance)), extras_(extras), graphics_(graphics) {}
    ~Connection();

    const Instance& instance() const { return instance_; }
    XrSession session() const { return session_; }
    Handles handles() const;
    const Clock& clock() const { return clock_; }
    const Spaces& spaces() const { return spaces_; }
    RetiredSwapchains& retired() { return retired_; }
    const Actions& actions() const { return actions_; }

    /// Follows the session's states: it begins when the runtime is ready, and ends when that says stop.
    Result<> poll_events();

    /// A dead Monado fails some calls with no word of a loss. This asks, and keeps any event for `poll_events`.
    Result<> check_alive();

    /// Whether the runtime sets the pace now. If not, there is no frame to wait for, begin or end.
    bool has_frames() const { return running_ && graphics_ != nullptr; }

    /// Gives the display time.
    Result<Time> begin_frame();
    Result<> sample(Time time, Snapshot& snapshot);
    Result<> end_frame(std::span<const Layer> layers);

    std::optional<Located> locate(DeviceId id, Time time) const;
    Result<std::vector<glm::vec2>> hidden_area(Eye eye) const;
    std::optional<float> refresh_hz() const { return refresh_hz_ ? refresh_hz_ : paced_hz_; }

private:
    Result<> create_session(GraphicsBinding* binding, bool overlay_only);
    Result<> attach_actions();
    Result<bool> take_event(XrEventDataBuffer& event) const;
    Result<> handle(const XrEventDataBuffer& event);
    Result<> enter(XrSessionState state);
    void leave();

    Instance instance_;
    const Extras& extras_;
    bool program_joined_ = false;  ///< It is owed `on_disconnect`.
    GraphicsDevice* graphics_;
    Owner<XrSession, xrDestroySession> session_;
    RetiredSwapchains retired_;
    Spaces spaces_;
    Actions actions_;
    HandTrackers hands_;
    Clock clock_;
    LayerList layers_;
    XrEnvironmentBlendMode blend_mode_ = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;

    std::vector<XrEventDataBuffer> kept_events_;
    XrSessionState state_ = XR_SESSION_STATE_UNKNOWN;
    bool running_ = false;
    bool stopped_ = false;               ///< It ran, and the runtime stopped it.
    std::optional<XrFrameState> frame_;  ///< The one that is begun and not yet ended.
    std::uint64_t hidden_area_revision_ = 0;
    std::optional<float> refresh_hz_;  ///< As the runtime tells it.
    std::optional<float> paced_hz_;    ///< As the frames show it.
};

}  // namespace vergence::detail::openxr
