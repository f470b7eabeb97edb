#pragma once

#include <memory>
#include <optional>

#include <vergence/interaction.hpp>
#include <vergence/session.hpp>

#include "base/signal.hpp"
#include "recording/recorder.hpp"
#include "session/frame_loop.hpp"
#include "session/session_event_diff.hpp"
#include "session/tracking_origin.hpp"
#include "transition/transition_runner.hpp"

namespace vergence {

using namespace detail;

using namespace detail;

/// The part of a session that belongs to the thread that asks for frames, and the order of all that happens in one.
struct Session::State {
    State(std::shared_ptr<FrameLoop> frame_loop, TrackingSpace space);

    Frame next_frame();
    Pose seat() const { return inverse(origin.in_standing()) * loop->connection().snapshot().seated_origin; }

    std::shared_ptr<FrameLoop> loop;
    TrackingOrigin origin;
    Input input;
    Signal<const SessionEvent&> event_handlers;
    Signal<std::span<const Device>> pose_handlers;
    Signal<const Interaction::Moment&> interactions;
    float blink = 0.0F;  ///< The darkest that they ask for in this frame.
    std::optional<Recorder> recorder;
    std::uint64_t recorded_masks = 0;  ///< Their revision.
    std::optional<float> ground_height;
    bool exit_wanted = false;
    bool ended = false;
    TransitionRunner transitions;

private:
    void open_frame(FrameData& data);
    void placeholder_frame(FrameData& data);
    void loading_frame();

    /// Waits for the runtime, and puts its snapshot into tracking space.
    void advance(FrameData& data);
    void describe(FrameData& data) const;
    void place_overlays(const FrameData& data);
    void record(FrameData& data);
    std::optional<Pose> head() const;
    Pose likely_head() const { return head().value_or(seat()); }

    SessionEventDiff event_diff_;
    std::uint64_t frames_ = 0;
    Time last_display_time_;
    Time next_frame_due_;      ///< By the real clock.
    bool recentered_ = false;  ///< And not yet told.
};

}  // namespace vergence
