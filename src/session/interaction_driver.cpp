#include "session/interaction_driver.hpp"

#include <algorithm>

namespace vergence::detail {

Subscription InteractionDriver::drive(Interaction& interaction) {
    programs_ = interaction.options().comfort;
    return steps_.subscribe([this, handle = interaction.handle()](const Step& step) {
        const CallScope scope(&is_closed_);
        std::optional<Interaction> alive = handle.lock();
        if (!alive) return;
        if (step.update != nullptr) return alive->update(*step.update, input_, rig_);
        alive->follow(rig_);
        take_feedback(alive->feedback(), *step.finish);
        if (step.events != nullptr)
            step.events->insert(step.events->end(), alive->events().begin(), alive->events().end());
    });
}

void InteractionDriver::update(Interaction::Moment moment) {
    moment.choices = choices;
    steps_.emit({&moment, nullptr});
}

void InteractionDriver::finish(HandModel& hands, std::vector<InteractionEvent>* events) {
    blink_ = vignette_ = 0.0F;
    touches_ = {};
    steps_.emit({nullptr, &hands, events});
}

void InteractionDriver::take_feedback(const Interaction::Feedback& feedback, HandModel& hands) {
    constexpr std::chrono::milliseconds tick_length{12};
    blink_ = std::max(blink_, feedback.blink);
    vignette_ = std::max(vignette_, feedback.vignette);
    programs_ = feedback.comfort;
    for (const Hand hand : both_hands) {
        touches_[hand] |= feedback.touches[hand];
        hands.set_pointer(hand, feedback.pointers[hand]);
        // A bare hand has no motor, and does without.
        if (feedback.ticks[hand] > 0.0F) std::ignore = input_.vibrate(role_of(hand), tick_length, feedback.ticks[hand]);
    }
}

}  // namespace vergence::detail
