#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include <vergence/settings_menu.hpp>

#include "base/try.hpp"
#include "graphics/graphics_device.hpp"
#include "ui/head_pose.hpp"
#include "ui/menu_page.hpp"
#include "ui/settings_saver.hpp"

namespace vergence {

using namespace detail;

namespace {

/// Metres. A seated user sees the world from this far above its floor.
constexpr float standing_eye_height = 1.6F;

/// After a stall, a held key takes a step and not a leap.
constexpr Seconds longest_step{0.25F};

/// Numbers that change faster cannot be read, and each change has the GPU draw the whole menu again.
constexpr Seconds graph_period{0.25F};

/// The y of the world's floor in tracking space.
float floor_in(TrackingSpace space) { return space == TrackingSpace::seated ? -standing_eye_height : 0.0F; }

TrackingSpace space_for(const Settings& settings) {
    return settings.seated ? TrackingSpace::seated : TrackingSpace::standing;
}

bool asks_to_toggle(const Controller& hand) {
    const bool is_gamepad = hand.connected() && hand.profile()->kind == ProfileKind::gamepad;
    return hand.just_pressed(Alias::menu) || (is_gamepad && hand.just_pressed(Control::start_menu));
}

void scale_by_keys(Settings& settings, const DesktopKeys& keys, Seconds elapsed) {
    const float way = static_cast<float>(keys.page_up) - static_cast<float>(keys.page_down);
    const float moved = settings.world_scale + way * settings.scale_rate * std::min(elapsed, longest_step).count();
    settings.world_scale = std::clamp(keys.home ? 1.0F : moved, settings.min_scale, settings.max_scale);
}

Extent eye_size_at(Session& session, float quality) {
    const RuntimeInfo& info = session.info();
    if (!info.eyes) return {};
    const Extent size = target_size({info.eyes->left.frustum, info.eyes->right.frustum},
                                    session.scene().options().framing, info.recommended_eye_size, quality);
    const Extent limit = info.capabilities.max_target_size;
    return {std::min(size.width, limit.width), std::min(size.height, limit.height)};
}

std::vector<MenuPage::Fact> facts_of(const RuntimeInfo& runtime, const GraphicsDevice& graphics) {
    std::vector<MenuPage::Fact> facts{{"Runtime", runtime.name + ' ' + runtime.version},
                                      {"Graphics", graphics.gpu_name()}};
    for (const char* variable : {"XR_RUNTIME_JSON", "VR_OVERRIDE"}) {
        if (const char* value = std::getenv(variable); value != nullptr && *value != '\0')
            facts.push_back({variable, value});
    }
    return facts;
}

Result<> set_quality(SceneLayer& scene, float quality) {
    StereoOptions options = scene.options();
    options.resolution_scale = quality;
    return scene.set_options(options);
}

Result<> set_adaptive(Session& session, bool enabled) {
    AdaptiveResolution options = session.adaptive_resolution();
    options.enabled = enabled;
    return session.set_adaptive_resolution(options);
}

Result<> set_look(Overlay& overlay, const Settings& settings) {
    OverlayOptions options = overlay.options();
    options.high_quality = settings.high_quality;
    options.curved = settings.curved;
    options.antialias = settings.antialias;
    return overlay.set_options(options);
}

/// Moves the rig to where the origin of `to` will be, if that is at `spot` of `from`, so that the floor stays put.
Result<> shift_rig(Rig& rig, Pose spot, TrackingSpace from, TrackingSpace to) {
    spot.position.y = floor_in(from) - floor_in(to);
    return rig.set_origin(rig.to_world(spot));
}

}  // namespace

struct SettingsMenu::State {
    State(Panel on, const std::filesystem::path& file, const Settings& loaded, TrackingSpace space)
        : panel(std::move(on)), settings(loaded), saver(file, loaded), program_space(space) {}

    Panel panel;
    MenuPage page;
    Settings settings;
    SettingsSaver saver;
    TrackingSpace program_space;  ///< The one that the program places its rig for.
    std::vector<MenuPage::Fact> facts;
    Timing timing;
    std::optional<Time> timing_taken;
    std::optional<Pose> head;  ///< The last that was known, levelled.
    bool was_open = false;
    bool toggled = false;

    void set_open(bool open) {
        panel.set_open(open);
        if (open) return;
        page.drop_drag();
        facts.clear();
        timing_taken.reset();
    }

    /// Null on a stepped clock, where real times would keep a run's pictures from repeating.
    const Timing* timing_to_show(const Session& session, Time now) {
        if (session.info().capabilities.stepped_clock) return nullptr;
        if (!timing_taken || now - *timing_taken >= graph_period) {
            timing = session.timing();
            timing_taken = now;
        }
        return &timing;
    }

    /// `shown` is how things were before the user's changes. What the user left alone stays as the program has it.
    Result<> apply(Session& session, const Settings& shown, const Settings& wanted) {
        const Pose spot = head.value_or(Pose{});
        if (Rig& rig = session.rig(); wanted.world_scale != shown.world_scale) {
            const glm::vec3 under_head(spot.position.x, floor_in(session.space()), spot.position.z);
            VERGENCE_TRY(rig.set_scale(rig.scale() / shown.world_scale * wanted.world_scale, under_head));
        }
        if (wanted.scene_quality != shown.scene_quality)
            VERGENCE_TRY(set_quality(session.scene(), wanted.scene_quality));
        if (wanted.adaptive_resolution != shown.adaptive_resolution)
            VERGENCE_TRY(set_adaptive(session, wanted.adaptive_resolution));
        if (wanted.seated != shown.seated) {
            // Recentering puts the new origin at a known place, the head's, so the user neither slides nor turns.
            VERGENCE_TRY(shift_rig(session.rig(), spot, session.space(), space_for(wanted)));
            session.set_space(space_for(wanted));
            session.set_ground_height(floor_in(space_for(wanted)));
            session.recenter();
        }

        Settings kept = wanted;
        if (wanted.scene_quality == shown.scene_quality) kept.scene_quality = settings.scene_quality;
        if (wanted.adaptive_resolution == shown.adaptive_resolution)
            kept.adaptive_resolution = settings.adaptive_resolution;
        if (wanted.seated == shown.seated) kept.seated = settings.seated;
        settings = kept;
        return set_look(panel.overlay(), settings);
    }
};

Result<SettingsMenu> SettingsMenu::create(Session& session, const SettingsMenuOptions& options) {
    PanelOptions panel_options{.size = MenuPage::size, .pictures = options.pictures};
    panel_options.overlay.above_fade = true;
    auto panel = Panel::create(session, "vergence.menu", panel_options);
    if (!panel) return fail(panel.error());
    if (session.space() == TrackingSpace::seated) session.set_ground_height(floor_in(TrackingSpace::seated));

    const Settings defaults{.scene_quality = session.scene().options().resolution_scale,
                            .seated = session.space() == TrackingSpace::seated,
                            .adaptive_resolution = session.adaptive_resolution().enabled};
    const Settings settings = options.file.empty() ? defaults : load_settings(options.file, defaults);
    VERGENCE_TRY(set_look(panel->overlay(), settings));
    VERGENCE_TRY(set_quality(session.scene(), settings.scene_quality));
    VERGENCE_TRY(set_adaptive(session, settings.adaptive_resolution));

    SettingsMenu menu(std::make_unique<State>(std::move(*panel), options.file, settings, session.space()));
    if (settings.seated && !defaults.seated) session.recenter();  // The user may sit elsewhere than last time.
    session.set_space(space_for(settings));
    VERGENCE_TRY(menu.adjust_new_rig(session));
    return menu;
}

SettingsMenu::SettingsMenu(std::unique_ptr<State> state) : state_(std::move(state)) {}
SettingsMenu::SettingsMenu(SettingsMenu&&) noexcept = default;
SettingsMenu& SettingsMenu::operator=(SettingsMenu&&) noexcept = default;
SettingsMenu::~SettingsMenu() = default;

Result<> SettingsMenu::update(Session& session, const Frame& frame, const DesktopKeys& keys) {
    State& state = *state_;
    if (const auto head = head_pose(frame)) state.head = levelled(*head);
    if (keys.escape || asks_to_toggle(frame.left()) || asks_to_toggle(frame.right())) set_open(!is_open());

    Settings shown = state.settings;
    shown.scene_quality = session.scene().options().resolution_scale;
    shown.adaptive_resolution = session.adaptive_resolution().enabled;
    shown.seated = session.space() == TrackingSpace::seated;
    Settings wanted = shown;
    if (!typing()) scale_by_keys(wanted, keys, frame.delta());

    auto request = MenuPage::Request::none;
    const auto widgets = [&] {
        if (state.facts.empty()) state.facts = facts_of(session.info(), *frame.graphics());
        request = state.page.show(
            wanted, [&](float quality) { return eye_size_at(session, quality); }, state.facts,
            state.timing_to_show(session, frame.display_time()));
    };
    Result<> drawn = state.panel.update(frame, std::cref(widgets), keys);
    if (request == MenuPage::Request::centre_view) session.recenter();
    if (request == MenuPage::Request::close) set_open(false);
    if (request == MenuPage::Request::exit) session.request_exit();
    state.toggled = std::exchange(state.was_open, is_open()) != is_open();

    if (wanted != shown) VERGENCE_TRY(state.apply(session, shown, wanted));
    state.saver.watch(state.settings, frame.delta());
    return drawn;
}

Result<> SettingsMenu::adjust_new_rig(Session& session) {
    Rig& rig = session.rig();
    const TrackingSpace space = session.space();
    if (space != state_->program_space) VERGENCE_TRY(shift_rig(rig, {}, state_->program_space, space));
    return rig.set_scale(rig.scale() * settings().world_scale, {0, floor_in(space), 0});
}

const Settings& SettingsMenu::settings() const { return state_->settings; }

bool SettingsMenu::is_open() const { return state_->panel.is_open(); }
void SettingsMenu::set_open(bool open) { state_->set_open(open); }

bool SettingsMenu::just_opened() const { return state_->toggled && state_->was_open; }
bool SettingsMenu::just_closed() const { return state_->toggled && !state_->was_open; }

bool SettingsMenu::typing() const { return is_open() && state_->panel.typing(); }

std::optional<glm::vec3> SettingsMenu::place_of(std::string_view item, float along) const {
    const auto pixel = MenuPage::pixel_of(item, along);
    return pixel ? state_->panel.place_of(*pixel) : std::nullopt;
}

}  // namespace vergence
