#include "transition/transition_runner.hpp"

#include <algorithm>

#include <vergence/log.hpp>

#include "base/try.hpp"
#include "platform/launch.hpp"
#include "transition/loading_pictures.hpp"

namespace vergence::detail {
namespace {

constexpr LoadingPanel failure_panel{.width = 0.6F, .distance = 0.8F, .rise = -0.3F};

}  // namespace

Result<> TransitionRunner::fade_to(glm::vec4 color, Duration time) {
    if (!is_finite(color) || !(color.a >= 0.0F && color.a <= 1.0F) || time < Duration{}) {
        return fail(ErrorCode::invalid_argument,
                    "a fade needs a finite colour, an alpha of 0 to 1, and a time of 0 or more");
    }
    if (is_closed_) return fail(ErrorCode::call_order, "the session has closed");
    const glm::vec4 tint = glm::vec4(glm::clamp(glm::vec3(color), 0.0F, 1.0F), 1.0F) * color.a;
    if (time == Duration{}) tint_ = Ramp(tint);  // At once, so that another fade in this frame starts from it.
    tint_.go_to(tint, time);
    return {};
}

Result<> TransitionRunner::start(Load load, const TransitionOptions& options) {
    if (is_closed_) return fail(ErrorCode::call_order, "the session has closed");
    const Graphics graphics = overlays_->graphics().value_or(nullptr);
    if (!graphics) return fail(ErrorCode::call_order, "a transition needs a session with graphics");
    if (run_)
        return fail(ErrorCode::call_order, "a transition is already running; wait for it to finish, or cancel it");
    const auto [fade_out, loading_in, settle, fade_in, loading_out] = options.times;
    if (std::min({fade_out, loading_in, settle, fade_in, loading_out}) < Duration{}) {
        return fail(ErrorCode::invalid_argument, "a transition's times must be 0 or more");
    }
    auto backdrop = GpuBackdrop::create(*graphics, options.backdrop);
    if (!backdrop) return fail(backdrop.error());
    auto screen = LoadingScreen::create(*overlays_, graphics, options);
    if (!screen) return fail(screen.error());

    failure_.reset();
    show_failure_for_ = std::max(options.show_failure_for, Duration{});
    run_ = std::make_unique<Run>(std::move(load), repeatable_, options, std::move(*backdrop), std::move(*screen));
    return {};
}

Result<> TransitionRunner::hand_over(const Launch& launch, const TransitionOptions& options) {
    return start({.warm_up = [launch] { return start_program(launch).map([](const auto&) {}); },
                  .swap = [this] { run_->exits = true; }},
                 options);
}

void TransitionRunner::cancel() {
    if (!run_) return;
    run_->load.cancel();
    run_->cancel_wanted = true;
}

void TransitionRunner::close() {
    is_closed_ = true;
    run_.reset();
    failure_.reset();
}

void TransitionRunner::abandon() {
    if (!run_) return;
    cancel();
    run_->load.wait();
    run_->timeline.skip_fade_in();
}

void TransitionRunner::place_panels_again(const Pose& head) {
    if (run_) run_->screen.face(levelled(head));
    if (failure_) warn_if_failed(failure_->set_options(loading_panel_options(failure_panel, levelled(head))));
}

void TransitionRunner::block_if_due(const std::function<void()>& keep_alive) {
    if (state() == TransitionState::loading && !run_->cancel_wanted && run_->load.wants_to_block())
        run_->load.block(keep_alive);
}

void TransitionRunner::work_on_load() {
    Timeline& timeline = run_->timeline;
    LoadRunner& load = run_->load;
    const bool hidden = timeline.state() == TransitionState::loading;
    timeline.set_busy(load.is_working(hidden || run_->cancel_wanted));
    if (timeline.has_result()) return;

    if (hidden && !run_->cancel_wanted && load.advance()) {
        if (run_->exits) timeline.skip_fade_in();
        timeline.end(TransitionResult::ok);
    } else if (run_->cancel_wanted) {
        timeline.end(TransitionResult::cancelled);
    } else if (load.error()) {
        timeline.end(TransitionResult::failed, load.error());
    }
}

void TransitionRunner::animate(Time now, const Pose& head) {
    tint_.advance(now);
    if (!run_) return;
    run_->timeline.advance(now, pending_);
    warn_if_failed(run_->screen.update(levelled(head), run_->timeline.loading(), run_->load.progress()));
}

void TransitionRunner::advance(Time now, const Pose& head, std::vector<TransitionEvent>& events) {
    if (failure_ && now - failed_at_ >= show_failure_for_) failure_.reset();
    if (run_) work_on_load();
    animate(now, head);
    std::swap(events, pending_);
    pending_.clear();

    for (const TransitionEvent& event : events) {
        if (event.kind == TransitionEvent::Kind::fade_in && event.error) {
            failed_at_ = now;
            if (show_failure_for_ > Duration{}) warn_if_failed(show_failure(*event.error, head));
        }
        if (event.kind != TransitionEvent::Kind::finished) continue;
        has_handed_over_ = run_->exits;
        run_.reset();
    }
    handlers_.emit_each(events);
}

Result<> TransitionRunner::show_failure(const Error& error, const Pose& head) {
    VERGENCE_TRY(
        store(overlays_->add("vergence.failure", loading_panel_options(failure_panel, levelled(head))), failure_));
    return failure_->show(paint_failure(error.message));
}

FadeState TransitionRunner::fade() const {
    if (has_handed_over_) return {.tint = {0, 0, 0, 1}};
    return run_ ? FadeState{run_->gpu_backdrop, run_->timeline.cover(), tint_.value()}
                : FadeState{.tint = tint_.value()};
}

}  // namespace vergence::detail
