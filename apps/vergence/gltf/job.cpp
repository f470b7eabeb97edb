#include "gltf/job.hpp"

#include <algorithm>
#include <cmath>

#include "gltf/limits.hpp"

namespace viewer::gltf {

void Limit::check(std::uint64_t count) const {
    if (count > most) throw Refusal("too large: the limit is " + std::to_string(most) + " " + std::string(things));
}

void Job::warn(std::string cause) {
    if (warnings_.size() > limits::warnings || std::ranges::count(warnings_, cause) > 0) return;
    warnings_.push_back(warnings_.size() < limits::warnings ? std::move(cause) : "further warnings are left out");
}

void Job::begin_stage(float share, std::uint64_t cost) {
    stage_start_ = stage_end_;
    stage_end_ = share;
    stage_cost_ = cost;
    stage_done_ = 0;
    advance();
}

void Job::advance(std::uint64_t cost) {
    stage_done_ = std::min(stage_done_ + cost, stage_cost_);
    const float part = stage_cost_ == 0 ? 1.0F : static_cast<float>(stage_done_) / static_cast<float>(stage_cost_);
    if (progress_ && !progress_(std::lerp(stage_start_, stage_end_, part)))
        throw std::runtime_error("loading was cancelled");
}

void Job::forecast(std::uint64_t size) { limits::data_bytes.check(forecast_ += size); }

Blob Job::allocate(std::uint64_t size) {
    allocated_ += size;
    limits::data_bytes.check(allocated_);
    return Blob(size);
}

std::string excerpt(std::string_view text, std::size_t longest) {
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, '?');
    return text.size() > longest ? shown + "..." : shown;
}

}  // namespace viewer::gltf
