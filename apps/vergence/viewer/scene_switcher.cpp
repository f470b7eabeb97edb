#include "viewer/scene_switcher.hpp"

#include <atomic>
#include <mutex>
#include <span>
#include <utility>

#include "viewer/loading_backdrop.hpp"

namespace viewer {
namespace {

using vergence::fail;
using vergence::Result;

// How much of the worker's part is done after each stage.
constexpr float share_when_read = 0.7F;
constexpr float share_when_analysed = 0.9F;

}  // namespace

/// One load: `work` on any thread, then `step` on the frame thread until it gives 1, then `take`.
class SceneSwitcher::SceneLoad {
public:
    SceneLoad(SceneSource source, std::size_t index, const Renderer& renderer, std::function<bool()> give_up)
        : source_(std::move(source)),
          renderer_(renderer),
          give_up_(std::move(give_up)),
          scene_{.source = index, .unit = source_.unit} {}

    const std::string& name() const { return source_.name; }

    /// The scene in memory is freed here too, which would take a frame too long.
    Result<> work(const vergence::ReportProgress& report) {
        const std::scoped_lock lock(working_);
        const auto goes_on = [&](float share) { return !abandoned_ && !(give_up_ && give_up_()) && report(share); };
        if (!goes_on(0.0F)) return stopped();
        if (source_.build != nullptr) return prepare_demo(source_.build());

        AnalysedScene analysed;
        if (source_.is_read()) {
            analysed = source_.ahead->get();
        } else {
            auto loaded = source_.read([&](float share) { return goes_on(share * share_when_read); });
            if (!loaded) return fail(loaded.error());
            if (!goes_on(share_when_read)) return stopped();
            analysed = source_.analyse(std::move(*loaded));
        }
        if (!goes_on(share_when_analysed)) return stopped();

        if (auto prepared = prepare(analysed.loaded.scene); !prepared) return prepared;
        scene_.warnings = std::move(analysed.loaded.warnings);
        scene_.exhibit = std::move(analysed.exhibit);
        return {};
    }

    Result<float> step() {
        Upload& scenery = uploads_.front();
        if (const auto stepped = scenery.step(); !stepped) return fail(stepped.error());
        if (!scenery.done()) return scenery.progress();
        for (Upload& prop : std::span(uploads_).subspan(1)) {
            auto mesh = prop.finish();
            if (!mesh) return fail(mesh.error());
            scene_.interactables.prop_meshes.push_back(std::move(*mesh));
        }
        return scenery.finish().map([this](Model&& model) {
            scene_.model = std::move(model);
            return 1.0F;
        });
    }

    UploadedScene take() { return std::move(scene_); }

    /// When this returns, `work` has ended, or will touch nothing outside this object.
    void abandon() {
        abandoned_ = true;
        const std::scoped_lock lock(working_);
    }

private:
    Result<> prepare(const Scene& scene) {
        auto upload = renderer_.prepare(scene);
        if (!upload) return fail(upload.error().code, name() + ": " + upload.error().message);
        uploads_.push_back(std::move(*upload));
        return {};
    }

    Result<> prepare_demo(const Demo& demo) {
        if (source_.start) scene_.start = {source_.start->position, vergence::from_yaw(source_.start->yaw)};
        scene_.interactables.solids = std::make_unique<Solids>(solids_of(demo), demo.door.size());
        scene_.interactables.props.emplace(demo);
        Result<> prepared = prepare(scenery_of(demo));
        for (const Scene& mesh : Props::meshes(demo)) {
            if (prepared) prepared = prepare(mesh);
        }
        return prepared;
    }

    Result<> stopped() const { return fail(vergence::ErrorCode::load_failed, name() + ": loading was cancelled"); }

    SceneSource source_;
    const Renderer& renderer_;
    std::function<bool()> give_up_;
    std::mutex working_;
    std::atomic<bool> abandoned_ = false;
    std::vector<Upload> uploads_;  ///< The scenery, then the props, which are small.
    UploadedScene scene_;
};

SceneSwitcher::SceneSwitcher(vergence::Transitions& transitions, const Renderer& renderer,
                             std::vector<SceneSource> sources, Hooks hooks)
    : transitions_(transitions),
      renderer_(renderer),
      sources_(std::move(sources)),
      hooks_(std::move(hooks)),
      transition_options_{.backdrop = loading_backdrop()} {
    // Both above the horizon's glow, and near enough together to be read at one look.
    transition_options_.picture_panel.rise = 0.95F;
    transition_options_.bar_panel.rise = 0.45F;
}

SceneSwitcher::~SceneSwitcher() {
    if (const auto load = load_.lock()) {
        transitions_.cancel();
        load->abandon();
    }
}

std::shared_ptr<SceneSwitcher::SceneLoad> SceneSwitcher::begin_load() {
    const std::size_t index = std::exchange(next_, (next_ + 1) % sources_.size());
    return std::make_shared<SceneLoad>(sources_[index], index, renderer_, hooks_.give_up);
}

void SceneSwitcher::swap_in(SceneLoad& load) {
    // Giving a large scene's memory back takes longer than a frame can spare.
    const auto old_solids = disposer_.watch(std::shared_ptr(std::move(current_.interactables.solids)));
    const auto old_exhibit = disposer_.watch(std::move(current_.exhibit));
    current_ = load.take();
    has_scene_ = true;
    if (hooks_.swapped) hooks_.swapped(current_);
}

Result<> SceneSwitcher::go_to_next() {
    if (transitions_.state() != vergence::TransitionState::idle) return {};
    const std::shared_ptr<SceneLoad> load = begin_load();
    load_ = load;
    transition_options_.caption = load->name();
    transition_options_.times.fade_out = has_scene_ ? vergence::TransitionTimes{}.fade_out : vergence::Duration{};
    return transitions_.start({.work = std::bind_front(&SceneLoad::work, load),
                               .step = std::bind_front(&SceneLoad::step, load),
                               .swap = [this, load] { swap_in(*load); }},
                              transition_options_);
}

Result<> SceneSwitcher::change_unit() {
    if (transitions_.state() != vergence::TransitionState::idle) return {};
    next_ = current_.source;
    sources_[next_].unit = (current_.unit + 1) % cli::units.size();
    return go_to_next();
}

Result<> SceneSwitcher::jump_to_next() {
    const std::shared_ptr<SceneLoad> load = begin_load();
    Result<float> done = load->work([](float) { return true; }).map([] { return 0.0F; });
    while (done && *done < 1.0F) done = load->step();
    return done.map([&](float) { swap_in(*load); });
}

}  // namespace viewer
