#include "timing/resolution_governor.hpp"

#include <algorithm>
#include <cmath>

namespace vergence::detail {
namespace {

/// Of the scale. Small enough that a step up goes unnoticed.
constexpr float step = 0.025F;

/// Every change aims at this share of the limit. Between the two nothing changes, which is where noise lives.
constexpr float aim = 0.88F;

constexpr Seconds between_steps{0.25F};

/// A drop this soon after a climb shows that the climb was a mistake, and doubles the wait for the next.
constexpr Seconds probation{5.0F};
constexpr Seconds most_patience{32.0F};

float median(const std::array<float, 3>& values) {
    const auto [low, high] = std::minmax(values[0], values[1]);
    return std::clamp(values[2], low, high);
}

}  // namespace

Result<> ResolutionGovernor::set_options(const AdaptiveResolution& options) {
    if (!(options.min_scale >= 0.25F && options.min_scale <= options.max_scale && options.max_scale <= 1.0F)) {
        return fail(ErrorCode::invalid_argument, "min_scale and max_scale must be 0.25 to 1, and in that order");
    }
    if (!(options.gpu_share >= 0.1F && options.gpu_share <= 1.0F)) {
        return fail(ErrorCode::invalid_argument, "gpu_share must be 0.1 to 1");
    }
    if (options.enabled != options_.enabled) *this = {};
    options_ = options;
    if (options.enabled) scale_ = std::clamp(scale_, options.min_scale, options.max_scale);
    return {};
}

void ResolutionGovernor::observe(const FrameTiming& frame) {
    if (!options_.enabled || frame.index <= last_frame_) return;
    // A gap in the reports is no proof of calm.
    const auto frames = static_cast<float>(frame.index - last_frame_.value_or(frame.index));
    const Seconds elapsed = std::min(frame.period * frames, between_steps);
    last_frame_ = frame.index;
    if (since_climb_) *since_climb_ += elapsed;

    // One slow frame, as when a shader is compiled, is not a load. Two in three are.
    costs_ = {costs_[1], costs_[2], *frame.gpu / frame.period / (frame.viewport_scale * frame.viewport_scale)};
    const float cost = median(costs_);
    const float wanted = aim * options_.gpu_share;
    if (cost * scale_ * scale_ > options_.gpu_share) return drop_to(std::sqrt(wanted / cost));

    const float next = std::min(step * (std::round(scale_ / step) + 1), options_.max_scale);
    calm_ = next > scale_ && cost * next * next <= wanted ? calm_ + elapsed : Seconds{};
    if (calm_ < patience_) return;
    scale_ = next;
    calm_ = patience_ - between_steps;
    since_climb_ = Seconds{};
}

void ResolutionGovernor::drop_to(float scale) {
    scale_ = std::clamp(step * std::floor(scale / step), options_.min_scale, scale_);
    if (since_climb_) patience_ = *since_climb_ < probation ? std::min(2 * patience_, most_patience) : least_patience;
    since_climb_.reset();
    calm_ = {};
}

}  // namespace vergence::detail
