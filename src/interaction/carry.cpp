#include "interaction/carry.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace vergence::detail {
namespace {

constexpr float flight_time = 0.15F;  // Seconds.

/// Metres. Hands that are closer give no direction.
constexpr float least_span = 0.02F;

}  // namespace

void Carry::take(const Pose& grip, const Pose& thing) {
    from_ = offset_ = inverse(grip) * thing;
    progress_ = 1.0F;
}

void Carry::draw_in(const Pose& offset) {
    offset_ = offset;
    progress_ = 0.0F;
}

void Carry::advance(float seconds) { progress_ = std::min(progress_ + seconds / flight_time, 1.0F); }

Pose Carry::pose(const Pose& grip) const {
    if (has_arrived()) return grip * offset_;
    const float share = glm::smoothstep(0.0F, 1.0F, progress_);
    return grip * Pose{glm::mix(from_.position, offset_.position, share),
                       glm::normalize(glm::slerp(from_.orientation, offset_.orientation, share))};
}

TwoHandedCarry::TwoHandedCarry(const Pose& first, const Pose& second, const Placement& thing)
    : offset_(inverse(first) * thing.pose), span_(inverse(first) * second.position), scale_(thing.scale) {}

TwoHandedCarry::Placement TwoHandedCarry::place(const Pose& first, const Pose& second, const Handling& handling,
                                                float metre) const {
    // In metres, where the lengths are of a size that floats can square.
    const glm::vec3 before = span_ / metre;
    const glm::vec3 now = inverse(first) * second.position / metre;
    if (std::min(glm::length(before), glm::length(now)) < least_span) return {first * offset_, scale_};

    const glm::quat swing(glm::normalize(before), glm::normalize(now));
    if (handling.two_hands == TwoHands::aim) return {first * Pose{.orientation = swing} * offset_, scale_};

    // About the point midway between the hands.
    const float scale =
        std::clamp(scale_ * glm::length(now) / glm::length(before), handling.least_scale, handling.most_scale);
    const Pose from_middle{(offset_.position - span_ / 2.0F) * (scale / scale_), offset_.orientation};
    return {first * Pose{now * (metre / 2.0F), swing} * from_middle, scale};
}

}  // namespace vergence::detail
