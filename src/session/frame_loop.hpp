#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include <vergence/session.hpp>

#include "base/signal.hpp"
#include "overlay/overlay_pointers.hpp"
#include "session/device_sampler.hpp"
#include "session/interaction_driver.hpp"
#include "session/presenter.hpp"
#include "session/run_guest.hpp"
#include "session/session_event_diff.hpp"
#include "session/session_recorder.hpp"
#include "session/tracking_origin.hpp"
#include "transition/transition_runner.hpp"

namespace vergence::detail {

/// The program's side of a session: its parts, and the order in which each frame goes through them. It belongs to the
/// thread that asks for frames, and stays whole after closing, so that references to its parts stay good.
class FrameLoop {
public:
    /// With no runtime it is closed from the start.
    FrameLoop(std::unique_ptr<Runtime> runtime, const SessionOptions& options);
    FrameLoop(const FrameLoop&) = delete;
    FrameLoop& operator=(const FrameLoop&) = delete;
    ~FrameLoop();

    std::optional<Frame> next_frame();

    /// From any thread. Inside `next_frame`, the work is left until that returns.
    void close();
    bool is_closed() const { return is_closed_; }

    /// Whether any session has been closed, and is still connected for that reason.
    static bool any_is_closing();

    Pose seat() const { return inverse(origin.in_standing()) * connection->snapshot().seated_origin; }

    const std::shared_ptr<Simulator> simulator;
    const std::shared_ptr<RuntimeConnection> connection;
    const std::shared_ptr<OverlayRegistry> overlays;
    const std::shared_ptr<FrameStats> stats = std::make_shared<FrameStats>();
    const std::shared_ptr<Presenter> presenter;
    DeviceSampler sampler{connection};
    SceneStack scenes;
    TrackingOrigin origin;
    Input input;
    InteractionDriver interactions{input, scenes.bottom().rig(), is_closed_};
    OverlayPointers pointers;
    HandLook hand_look;
    Arms arms;
    Hints hints;
    TransitionRunner transitions;
    SessionRecorder recorder;
    std::unique_ptr<RunGuest> guest;  ///< Null unless the program is under `vergence run`.
    Signal<const SessionEvent&> event_handlers;
    Signal<std::span<const Device>> pose_handlers;
    std::optional<float> ground_height;
    std::atomic<bool> exit_wanted = false;

private:
    /// Whether this thread may run a frame, or finish closing.
    bool claim();
    void release();

    std::shared_ptr<FrameData> blank_data();
    Frame make_frame(CallScope& scope);
    Frame placeholder(const std::shared_ptr<FrameData>& data, const Result<>& why);
    void run_frame(FrameData& data, CallScope& scope);
    void interact(FrameData& data, bool recentered);
    void loading_frame();
    void skip_frame(FrameData& data);
    void take_over_unseen(FrameData& data);

    /// Waits for the runtime, and puts its snapshot into tracking space.
    Result<> advance(const std::shared_ptr<FrameData>& data);
    void describe(FrameData& data) const;
    void place_overlays(const FrameData& data);
    std::optional<Pose> head() const;
    Pose likely_head() const { return head().value_or(seat()); }

    std::mutex claim_mutex_;
    bool is_claimed_ = false;
    bool is_closing_ = false;
    std::atomic<bool> is_closed_;
    bool has_ended_ = false;  ///< The last frame has been made.

    std::vector<std::shared_ptr<FrameData>> pool_;
    SessionEventDiff event_diff_;
    std::uint64_t frames_ = 0;
    Time last_display_time_;
    Time next_frame_due_;  ///< By the real clock.
    std::uint64_t recenterings_ = 0;
    bool recentered_ = false;  ///< And not yet told.
    bool seat_moved_ = false;

    std::optional<Frame> unseen_;  ///< An exception kept it from the program, so the next takes over its events.
};

}  // namespace vergence::detail
