#include "interaction/head_guard.hpp"

#include <utility>

namespace vergence::detail {
namespace {

// Metres.
constexpr float margin = 0.05F;       // The near plane would cut into anything closer.
constexpr float least_step = 0.005F;  // Less is jitter, which has no direction.
constexpr float longest_step = 1.0F;  // More in one frame is a jump in tracking.

constexpr std::chrono::seconds longest_stay{2};

}  // namespace

void HeadGuard::update(const InteractionContext& context) {
    if (!context.enabled || !context.options.walls_stop_head) return reset();
    if (!context.head) return;
    const glm::vec3 head = context.head->position;
    const bool jumped = glm::distance(std::exchange(last_, head), head) > longest_step || context.moment.recentered;
    if (jumped || !clear_) clear_ = head;

    const unsigned failures = context.world.failed_casts();
    const float way = glm::distance(*clear_, head);
    const auto wall = way > least_step ? context.cast(*clear_, head + (head - *clear_) * (margin / way)) : std::nullopt;
    const bool is_overdue = entered_ && context.moment.time - *entered_ >= longest_stay;
    if (context.world.failed_casts() != failures && !is_overdue) return;
    if (!wall) {
        if (way > least_step) clear_ = head;
        return entered_.reset();
    }
    if (!entered_) entered_ = context.moment.time;
    if (!is_overdue) return;

    // Level, so that the floor stays the floor. Under a table or a ceiling, the view just clears.
    const glm::vec3 back = *clear_ + context.options.elbow_room * context.surface(*wall).direction - head;
    context.move_user({back.x, 0, back.z});
    reset();
}

}  // namespace vergence::detail
