#pragma once

#include <functional>

#include <glm/vec4.hpp>

#include <vergence/load.hpp>
#include <vergence/subscription.hpp>
#include <vergence/transition_event.hpp>
#include <vergence/transition_options.hpp>

namespace vergence {

/// A session's fades and scene changes. Vergence draws them itself, as layers, so they work with any renderer and go
/// on at the headset's rate while the program loads.
class Transitions {
public:
    /// Tints the whole view, from how it is now. The colour is linear with straight alpha; alpha 0 clears it.
    [[nodiscard]] virtual Result<> fade_to(glm::vec4 color, Duration time) = 0;

    /// It begins in the next frame. Only one runs at a time. Closing the session cancels it, and waits for `work`.
    [[nodiscard]] virtual Result<> start(Load load, const TransitionOptions& options = {}) = 0;

    /// Fades out and starts another program. Only if that works is this one asked to exit.
    [[nodiscard]] virtual Result<> hand_over(const Launch& launch, const TransitionOptions& options = {}) = 0;

    /// Brings the old scene back, unless the swap has happened. `finished` comes once `work` has returned.
    virtual void cancel() = 0;

    virtual TransitionState state() const = 0;
    virtual float progress() const = 0;  ///< 0 to 1, and never falling.

    /// Handlers run inside `next_frame`. The same events are in `Frame::transition_events`.
    virtual Subscription on(std::function<void(const TransitionEvent&)> handler) = 0;

protected:
    ~Transitions() = default;
};

}  // namespace vergence
