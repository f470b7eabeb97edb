#pragma once

#include <atomic>
#include <vector>

#include <vergence/interaction.hpp>

#include "base/signal.hpp"
#include "hands/hand_model.hpp"

namespace vergence::detail {

/// Runs the interactions that a session drives, and gathers what they ask to be shown and felt.
class InteractionDriver {
public:
    /// No query runs once `is_closed` is set.
    InteractionDriver(Input& input, Rig& rig, const std::atomic<bool>& is_closed)
        : input_(input), rig_(rig), is_closed_(is_closed) {}

    Subscription drive(Interaction& interaction);

    void update(Interaction::Moment moment);

    /// Once the program has had its chance to move the rig. It gives their pointers to `hands`, and adds their events
    /// to `events` unless that is null.
    void finish(HandModel& hands, std::vector<InteractionEvent>* events);

    /// The most that any asked for in the last frame.
    float blink() const { return blink_; }
    float vignette() const { return vignette_; }
    PerHand<bool> touches() const { return touches_; }

    Comfort comfort() const { return choices.over(programs_); }
    ComfortChoices choices;

private:
    void take_feedback(const Interaction::Feedback& feedback, HandModel& hands);

    Input& input_;
    Rig& rig_;
    const std::atomic<bool>& is_closed_;

    /// One of the first two is set.
    struct Step {
        const Interaction::Moment* update;
        HandModel* finish;
        std::vector<InteractionEvent>* events = nullptr;
    };
    Signal<const Step&> steps_;

    float blink_ = 0.0F;
    float vignette_ = 0.0F;
    PerHand<bool> touches_;
    Comfort programs_;
};

}  // namespace vergence::detail
