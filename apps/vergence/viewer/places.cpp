#include "viewer/places.hpp"

#include <atomic>
#include <mutex>
#include <span>
#include <utility>

#include "viewer/backdrop.hpp"

namespace viewer {
namespace {

using vergence::fail;
using vergence::Result;

// How much of the worker's part is done after each stage.
constexpr float share_when_read = 0.7F;
constexpr float share_when_surveyed = 0.9F;

}  // namespace

/// One load: `work` on any thread, then `step` on the frame thread until it gives 1, then `take`.
class Places::Journey {
public:
    Journey(Destination destination, const Renderer& renderer, std::function<bool()> give_up)
        : destination_(std::move(destination)), renderer_(renderer), give_up_(std::move(give_up)) {}

    const std::string& name() const { return destination_.name; }

    /// The scene in memory is freed here too, which would take a frame too long.
    Result<> work(const vergence::ReportProgress& report) {
        const std::scoped_lock lock(working_);
        const auto goes_on = [&](float share) { return !abandoned_ && !(give_up_ && give_up_()) && report(share); };
        if (!goes_on(0.0F)) return stopped();
        if (destination_.build != nullptr) return prepare_demo(destination_.build());

        Site site;
        if (destination_.is_read()) {
            site = destination_.ahead->get();
        } else {
            auto loaded = destination_.read([&](float share) { return goes_on(share * share_when_read); });
            if (!loaded) return fail(loaded.error());
            if (!goes_on(share_when_read)) return stopped();
            site = survey_site(std::move(*loaded), destination_.entrance);
        }
        if (!goes_on(share_when_surveyed)) return stopped();

        if (auto prepared = prepare(site.loaded.scene); !prepared) return prepared;
        place_.warnings = std::move(site.loaded.warnings);
        place_.placement = site.placement;
        if (site.caster) place_.playground.solids = std::make_unique<Solids>(std::move(*site.caster));
        return {};
    }

    Result<float> step() {
        Upload& scenery = uploads_.front();
        if (const auto stepped = scenery.step(); !stepped) return fail(stepped.error());
        if (!scenery.done()) return scenery.progress();
        for (Upload& prop : std::span(uploads_).subspan(1)) {
            auto look = prop.finish();
            if (!look) return fail(look.error());
            place_.playground.prop_looks.push_back(std::move(*look));
        }
        return scenery.finish().map([this](Model&& model) {
            place_.model = std::move(model);
            return 1.0F;
        });
    }

    Place take() { return std::move(place_); }

    /// When this returns, `work` has ended, or will touch nothing outside the journey.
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
        place_.placement = {destination_.entrance.value_or(vergence::Pose{})};
        place_.playground.solids = std::make_unique<Solids>(solids_of(demo), demo.door.size());
        place_.playground.props.emplace(demo);
        Result<> prepared = prepare(scenery_of(demo));
        for (const Scene& look : Props::looks(demo)) {
            if (prepared) prepared = prepare(look);
        }
        return prepared;
    }

    Result<> stopped() const { return fail(vergence::ErrorCode::load_failed, name() + ": loading was cancelled"); }

    Destination destination_;
    const Renderer& renderer_;
    std::function<bool()> give_up_;
    std::mutex working_;
    std::atomic<bool> abandoned_ = false;
    std::vector<Upload> uploads_;  ///< The scenery, then the props, which are small.
    Place place_;
};

Places::Places(vergence::Transitions& transitions, const Renderer& renderer, std::vector<Destination> round,
               Hooks hooks)
    : transitions_(transitions),
      renderer_(renderer),
      round_(std::move(round)),
      hooks_(std::move(hooks)),
      look_{.backdrop = loading_backdrop()} {
    // Both above the horizon's glow, and near enough together to be read at one look.
    look_.picture_panel.rise = 0.95F;
    look_.bar_panel.rise = 0.45F;
}

Places::~Places() {
    if (const auto journey = journey_.lock()) {
        transitions_.cancel();
        journey->abandon();
    }
}

std::shared_ptr<Places::Journey> Places::set_out() {
    const std::size_t index = std::exchange(next_, (next_ + 1) % round_.size());
    return std::make_shared<Journey>(round_[index], renderer_, hooks_.give_up);
}

void Places::arrive(Journey& journey) {
    // Giving a large scene's memory back takes longer than a frame can spare.
    const auto old_solids = disposer_.watch(std::shared_ptr(std::move(current_.playground.solids)));
    current_ = journey.take();
    has_arrived_ = true;
    if (hooks_.arrived) hooks_.arrived(current_);
}

Result<> Places::go_to_next() {
    if (transitions_.state() != vergence::TransitionState::idle) return {};
    const std::shared_ptr<Journey> journey = set_out();
    journey_ = journey;
    look_.caption = journey->name();
    look_.times.fade_out = has_arrived_ ? vergence::TransitionTimes{}.fade_out : vergence::Duration{};
    return transitions_.start({.work = std::bind_front(&Journey::work, journey),
                               .step = std::bind_front(&Journey::step, journey),
                               .swap = [this, journey] { arrive(*journey); }},
                              look_);
}

Result<> Places::jump_to_next() {
    const std::shared_ptr<Journey> journey = set_out();
    Result<float> done = journey->work([](float) { return true; }).map([] { return 0.0F; });
    while (done && *done < 1.0F) done = journey->step();
    return done.map([&](float) { arrive(*journey); });
}

}  // namespace viewer
