#include "overlay/aim_steadier.hpp"

#include <cmath>
#include <utility>

#include <glm/trigonometric.hpp>

namespace vergence::detail {
namespace {

constexpr float least_pull = 0.02F;  // Of the trigger's travel, in one frame.
constexpr float resting_travel = 0.05F;

/// The hand goes on dipping for a moment after the trigger has stopped.
constexpr Seconds settling_time{0.08F};

/// Whether two aims differ by no more than this many degrees, and as many centimetres.
bool are_within(const Pose& first, const Pose& second, float degrees) {
    const glm::quat turn = first.orientation * glm::conjugate(second.orientation);
    return glm::length(glm::vec3(turn.x, turn.y, turn.z)) <= std::sin(glm::radians(degrees) / 2) &&
           glm::distance(first.position, second.position) <= 0.01F * degrees;
}

}  // namespace

std::optional<Pose> AimSteadier::update(const std::optional<Pose>& aim, const RawControls& controls, Seconds elapsed) {
    const RawControls before = std::exchange(controls_, controls);
    const std::optional<Pose> last = std::exchange(real_, aim);
    const ControlMask buttons = controls.pressed & button_controls;
    const bool changes =
        std::abs(controls.trigger - before.trigger) > least_pull || buttons != (before.pressed & button_controls);
    since_change_ = changes ? Seconds::zero() : since_change_ + elapsed;
    if (!aim) return std::nullopt;

    const bool is_at_rest = !changes && controls.trigger < resting_travel && buttons == 0;
    if (!last || is_at_rest) return shown_ = *aim;
    if (!changes && (since_change_ > settling_time || !are_within(*last, *aim, 1.2F))) {
        shown_ = {shown_.position + (aim->position - last->position),
                  glm::normalize(aim->orientation * glm::conjugate(last->orientation) * shown_.orientation)};
    }
    if (!are_within(shown_, *aim, 3.2F)) shown_ = *aim;
    return shown_;
}

}  // namespace vergence::detail
