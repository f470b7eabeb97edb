#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <vergence/transitions.hpp>

#include "base/signal.hpp"
#include "transition/fade_layer.hpp"
#include "transition/load_runner.hpp"
#include "transition/loading_screen.hpp"
#include "transition/timeline.hpp"

namespace vergence::detail {

/// Runs a session's fades and transitions: it ties a load to a timeline, and both to what is shown.
class TransitionRunner final : public Transitions {
public:
    /// With `repeatable`, a worker's timing never shows.
    TransitionRunner(std::shared_ptr<OverlayRegistry> overlays, bool repeatable)
        : overlays_(std::move(overlays)), repeatable_(repeatable) {}

    /// Cancels what is running, and waits for its worker. Nothing is told.
    void close();

    Result<> fade_to(glm::vec4 color, Duration time) override;
    Result<> start(Load load, const TransitionOptions& options) override;
    Result<> hand_over(const Launch& launch, const TransitionOptions& options) override;
    void cancel() override;
    TransitionState state() const override { return run_ ? run_->timeline.state() : TransitionState::idle; }
    float progress() const override { return run_ ? run_->load.progress() : 0.0F; }
    Subscription on(std::function<void(const TransitionEvent&)> handler) override {
        return handlers_.subscribe(std::move(handler));
    }

    /// Between frames: runs a blocking load if its turn has come. `keep_alive` is called at each of its reports.
    void block_if_due(const std::function<void()>& keep_alive);

    /// Once a frame. `head` is in tracking space, or the best guess at it.
    void advance(Time now, const Pose& head, std::vector<TransitionEvent>& events);

    /// For the session's last frame: the next `advance` waits for the worker and gives the result.
    void abandon();

    /// After the tracking space has moved.
    void place_panels_again(const Pose& head);

    /// Only what is shown, for the frames within a blocking load.
    void animate(Time now, const Pose& head);

    bool hides_scene() const { return state() == TransitionState::loading || state() == TransitionState::settling; }
    bool has_handed_over() const { return has_handed_over_; }
    FadeState fade() const;

private:
    struct Run {
        Run(Load parts, bool repeatable, const TransitionOptions& options, std::shared_ptr<const GpuBackdrop> backdrop,
            LoadingScreen panels)
            : timeline(options.times),
              gpu_backdrop(std::move(backdrop)),
              screen(std::move(panels)),
              load(std::move(parts), repeatable) {}

        Timeline timeline;
        std::shared_ptr<const GpuBackdrop> gpu_backdrop;
        LoadingScreen screen;
        LoadRunner load;
        bool cancel_wanted = false;
        bool exits = false;
    };

    void work_on_load();
    Result<> show_failure(const Error& error, const Pose& head);

    std::shared_ptr<OverlayRegistry> overlays_;
    bool repeatable_;
    bool is_closed_ = false;
    Ramp<glm::vec4> tint_{glm::vec4(0.0F)};
    std::unique_ptr<Run> run_;
    std::vector<TransitionEvent> pending_;
    std::optional<Overlay> failure_;
    Time failed_at_;
    Duration show_failure_for_{};
    bool has_handed_over_ = false;
    Signal<const TransitionEvent&> handlers_;
};

}  // namespace vergence::detail
