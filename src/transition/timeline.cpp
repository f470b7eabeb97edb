#include "transition/timeline.hpp"

#include <array>
#include <utility>

namespace vergence::detail {

Timeline::Timeline(const TransitionTimes& times) : times_(times) {
    cover_.go_to(1.0F, times.fade_out);
    loading_.go_to(1.0F, times.loading_in);
}

void Timeline::end(TransitionResult result, std::optional<Error> error) {
    if (outcome_) return;
    outcome_ = {TransitionEvent::Kind::fade_in, result, std::move(error)};
    state_ = TransitionState::settling;
    settling_.go_to(1.0F, result == TransitionResult::ok ? times_.settle : Duration{});
}

void Timeline::skip_fade_in() {
    times_.settle = times_.fade_in = times_.loading_out = {};
    settling_.go_to(1.0F, {});
    if (state_ != TransitionState::fading_in) return;
    cover_.go_to(0.0F, {});
    loading_.go_to(0.0F, {});
}

void Timeline::advance(Time now, std::vector<TransitionEvent>& events) {
    using enum TransitionState;
    using Kind = TransitionEvent::Kind;
    if (!std::exchange(announced_, true)) events.insert(events.end(), {{Kind::started}, {Kind::fade_out}});

    settling_.advance(now);
    if (state_ == settling && settling_.arrived()) {
        state_ = fading_in;
        cover_.go_to(0.0F, times_.fade_in);
        loading_.go_to(0.0F, times_.loading_out);
        events.push_back(*outcome_);
    }
    cover_.advance(now);
    loading_.advance(now);

    if (state_ == fading_out && cover_.arrived()) state_ = TransitionState::loading;
    if (state_ == fading_in && cover_.arrived() && loading_.arrived() && !busy_) {
        state_ = idle;
        events.push_back({Kind::finished, outcome_->result, outcome_->error});
    }
}

}  // namespace vergence::detail

namespace vergence {

using namespace detail;

std::string_view name(TransitionEvent::Kind kind) {
    constexpr std::array names{"started", "fade_out", "fade_in", "finished"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view name(TransitionResult result) {
    constexpr std::array names{"ok", "failed", "cancelled"};
    return names[static_cast<std::size_t>(result)];
}

}  // namespace vergence
