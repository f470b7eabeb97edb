#include <algorithm>
#include <array>
#include <cmath>

#include <vergence/clutch.hpp>

#include "base/try.hpp"

namespace vergence {
namespace {

float angle_between(glm::quat first, glm::quat second) {
    return 2.0F * std::acos(std::min(std::abs(glm::dot(first, second)), 1.0F));
}

bool is_jump(const Pose& from, const Pose& to, Seconds elapsed, const ClutchOptions& limits) {
    return glm::distance(from.position, to.position) > limits.slack + limits.top_speed * elapsed.count() ||
           angle_between(from.orientation, to.orientation) > limits.turn_slack + limits.top_turn_rate * elapsed.count();
}

}  // namespace

std::string_view name(ClutchRelease release) {
    constexpr std::array names{"let_go", "not_tracked", "inferred", "jumped", "focus_lost", "recentered", "stale"};
    return names.at(static_cast<std::size_t>(release));
}

Result<Clutch> Clutch::create(const Pose& target, const ClutchOptions& options) {
    const auto is_limit = [](float value) { return value >= 0.0F && std::isfinite(value); };
    if (options.longest_gap <= Duration{} ||
        !std::ranges::all_of(std::array{options.top_speed, options.slack, options.top_turn_rate, options.turn_slack},
                             is_limit)) {
        return fail(ErrorCode::invalid_argument,
                    "a clutch's longest gap must be above zero, and its other limits finite and not negative");
    }
    if (static_cast<std::size_t>(options.control) >= max_aliases)
        return fail(ErrorCode::invalid_argument, "a clutch's control must be an alias");
    Clutch clutch;
    clutch.options_ = options;
    VERGENCE_TRY(clutch.set_scale(options.scale));
    VERGENCE_TRY(clutch.set_target(target));
    return clutch;
}

Result<> Clutch::set_target(const Pose& target) {
    if (!is_valid(target))
        return fail(ErrorCode::invalid_argument, "a clutch's target must be finite, with a unit quaternion");
    target_ = {target.position, glm::normalize(target.orientation)};
    hold_from_here();
    return {};
}

Result<> Clutch::set_scale(float scale) {
    if (!(scale >= 1e-6F && scale <= 1e6F))
        return fail(ErrorCode::invalid_argument, "a clutch's scale must be 1e-6 to 1e6");
    options_.scale = scale;
    hold_from_here();
    return {};
}

void Clutch::hold_from_here() {
    if (!hold_ || !last_ || !last_->motion) return;
    hold_->hand = last_->motion->pose;
    hold_->target = target_;
}

std::optional<ClutchRelease> Clutch::doubt_about(const Sample& hand) const {
    using enum ClutchRelease;
    if (!hand.controls.connected()) return not_tracked;
    if (!hand.focused) return focus_lost;
    const Duration gap = last_ ? std::chrono::abs(hand.time - last_->time) : Duration{};
    if (std::max(gap, hand.controls_age) > options_.longest_gap) return stale;
    if (!hand.motion || !is_valid(hand.motion->pose)) return not_tracked;
    if (!hand.measured) return inferred;
    if (!last_) return std::nullopt;
    if (hand.recenterings != last_->recenterings) return recentered;
    if (hand.controls.role() != last_->controls.role() ||
        (last_->motion && is_jump(last_->motion->pose, hand.motion->pose, gap, options_)))
        return jumped;
    return std::nullopt;
}

bool Clutch::update(const Sample& hand, const Rig& rig) {
    const std::optional<ClutchRelease> doubt = doubt_about(hand);
    const bool is_held = hand.controls.held(options_.control);
    if (doubt || !is_held || !hand.motion) {
        if (hold_) last_release_ = doubt.value_or(ClutchRelease::let_go);
        hold_.reset();
    } else if (hold_) {
        const Rig& held = hold_->rig;
        const Pose from = held.to_world(hold_->hand);
        const Pose to = held.to_world(hand.motion->pose);
        const glm::vec3 travel(held.to_absolute(hand.motion->pose.position) - held.to_absolute(hold_->hand.position));
        target_ = {hold_->target.position + options_.scale * travel,
                   glm::normalize(to.orientation * glm::conjugate(from.orientation) * hold_->target.orientation)};
    } else if (was_open_) {
        hold_ = {rig, hand.motion->pose, target_};
    }
    was_open_ = !is_held && !doubt;
    last_ = hand;
    return engaged();
}

}  // namespace vergence
