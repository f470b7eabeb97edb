#pragma once

#include <vector>

#include <vergence/transition_event.hpp>
#include <vergence/transition_options.hpp>

#include "base/ramp.hpp"

namespace vergence::detail {

/// When each part of one transition shows. It knows nothing of loading, only that it has ended and how.
class Timeline {
public:
    explicit Timeline(const TransitionTimes& times);

    /// Moves on to `now`, and adds the events that are due.
    void advance(Time now, std::vector<TransitionEvent>& events);

    /// Only the first end counts. One that is not `ok` turns round at once.
    void end(TransitionResult result, std::optional<Error> error = {});
    bool has_result() const { return outcome_.has_value(); }

    /// For a program that is about to exit: once there is a result, the next `advance` finishes.
    void skip_fade_in();

    /// Holds back `finished`.
    void set_busy(bool busy) { busy_ = busy; }

    TransitionState state() const { return state_; }
    float cover() const { return cover_.value(); }      ///< How far the backdrop hides the scene, 0 to 1.
    float loading() const { return loading_.value(); }  ///< The alpha of the picture and the bar.

private:
    TransitionTimes times_;
    TransitionState state_ = TransitionState::fading_out;
    bool announced_ = false;
    bool busy_ = false;
    Ramp<float> cover_{0.0F};
    Ramp<float> loading_{0.0F};
    Ramp<float> settling_{0.0F};
    std::optional<TransitionEvent> outcome_;
};

}  // namespace vergence::detail
