#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <vergence/settings_menu.hpp>

#include "base/try.hpp"
#include "graphics/graphics_device.hpp"
#include "run_link/run_link.hpp"
#include "ui/menu_page.hpp"
#include "ui/panel_surface.hpp"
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

TrackingSpace space_for(const Settings& settings, TrackingSpace programs) {
    if (settings.seated) return TrackingSpace::seated;
    return programs == TrackingSpace::seated ? TrackingSpace::standing : programs;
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

std::vector<menu_page::Fact> facts_of(const RuntimeInfo& runtime, const GraphicsDevice& graphics) {
    std::vector<menu_page::Fact> facts{{"Runtime", runtime.name + ' ' + runtime.version},
                                       {"Graphics", graphics.gpu_name()}};
    for (const auto& [variable, value] : runtime_overrides()) facts.push_back({variable, value});
    return facts;
}

Result<> set_quality(SceneLayer& scene, float quality) {
    StereoOptions options = scene.options();
    options.resolution_scale = quality;
    return scene.set_options(options);
}

Result<> set_foveated(SceneLayer& scene, bool foveated) {
    StereoOptions options = scene.options();
    options.foveated = foveated;
    return scene.set_options(options);
}

bool user_can_switch(const AdaptiveResolution& options) { return options.enabled || options.user_can_switch; }

Result<> set_adaptive(Session& session, bool enabled) {
    AdaptiveResolution options = session.adaptive_resolution();
    if (!user_can_switch(options)) return {};
    options.user_can_switch = true;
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

/// `settings`, with those that the program can change too as the session has them now.
Settings as_in(Session& session, Settings settings) {
    settings.scene_quality = session.scene().options().resolution_scale;
    settings.adaptive_resolution = session.adaptive_resolution().enabled;
    settings.seated = session.space() == TrackingSpace::seated;
    return settings;
}

ComfortChoices without_hidden(ComfortChoices choices, const menu_page::Hidden& hidden) {
    if (hidden.contains("turning")) choices.turning.reset();
    if (hidden.contains("moving")) choices.moving.reset();
    if (hidden.contains("vignette")) choices.vignette.reset();
    if (hidden.contains("dominant_hand")) choices.dominant_hand.reset();
    return choices;
}

Result<> check(const MenuItem& item) {
    if (item.name.empty() || menu_page::find_item(item.name) != nullptr)
        return fail(ErrorCode::invalid_argument, "a menu item needs a name that none of the menu's own has");
    if (item.kind == MenuItem::Kind::slider && !(std::isfinite(item.most - item.least) && item.least < item.most &&
                                                 item.value >= item.least && item.value <= item.most))
        return fail(ErrorCode::invalid_argument, "a slider's least must be below its most, with its value between");
    return {};
}

/// Moves the rig, level, to where recentering will put the origin, so that the user neither slides nor turns.
Result<> move_under(Rig& rig, Pose head) {
    head.position.y = -rig.user_height();
    const glm::dvec3 position = rig.to_absolute(head.position);
    VERGENCE_TRY(rig.set_origin(rig.to_world(head)));
    return rig.set_absolute_position(position);
}

Error moved_from() { return {ErrorCode::call_order, "this menu was moved from"}; }

}  // namespace

struct SettingsMenu::State {
    State(PanelSurface on, const std::filesystem::path& file, const Settings& loaded, TrackingSpace space)
        : surface(std::move(on)), settings(loaded), saver(file, loaded), program_space(space), known_space(space) {}

    PanelSurface surface;
    Keyboard keyboard;
    menu_page::Contents contents;
    MenuPage first_page = MenuPage::display;
    float lift = 0.0F;                   ///< The user's height, as the session last had it.
    std::optional<MenuWidgets> widgets;  ///< Made when it first opens.
    Settings settings;
    SettingsSaver saver;
    TrackingSpace program_space;  ///< The one that the program places its rig for.
    TrackingSpace known_space;    ///< If the session has another, the program has changed it.
    std::vector<menu_page::Fact> facts;
    Timing timing;
    std::optional<Time> timing_taken;
    bool was_open = false;
    bool toggled = false;
    bool can_foveate = false;  ///< The program has asked for it at some time.

    void set_open(bool open) {
        surface.set_open(open);
        if (open) return;
        if (widgets) widgets->interrupt();
        keyboard.set_open(false);
        contents.page = first_page;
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

    menu_page::ProgramItem* find(std::string_view name) {
        const auto found =
            std::ranges::find_if(contents.items, [&](const auto& entry) { return entry.item.name == name; });
        return found != contents.items.end() ? &*found : nullptr;
    }

    /// The y of the world's floor in tracking space.
    float ground() const { return floor_in(known_space) - lift; }

    void set_space(Session& session, TrackingSpace space) {
        session.set_space(known_space = space);
        warn_if_failed(session.set_ground_height(ground()));
    }

    /// Gives the session the user's choices and scale, and the height that keeps the world's floor under their feet.
    Result<> fit(Session& session) {
        if (std::exchange(known_space, session.space()) != session.space()) program_space = known_space;

        // What the user cannot reach to undo does not apply.
        const menu_page::Hidden& hidden = contents.hidden;
        const bool has_page = !hidden.contains("player_page") || first_page == MenuPage::player;
        session.set_comfort_choices(has_page ? without_hidden(settings.comfort, hidden) : ComfortChoices{});
        const float scale = hidden.contains("world_scale") ? 1.0F : settings.world_scale;
        const float wanted = has_page && !hidden.contains("height") ? settings.height : 0.0F;

        const float old_ground = session.ground_height().value_or(ground());
        if (const float more = wanted - std::exchange(lift, wanted); more != 0.0F)
            VERGENCE_TRY(session.set_ground_height(old_ground - more));
        Rig& rig = session.rig();
        VERGENCE_TRY(rig.set_user_scale(scale));
        return rig.set_user_height(floor_in(program_space) / scale - ground());
    }

    /// `shown` is how things were before the user's changes. Only those are saved, and never the program's own.
    Result<> apply(Session& session, const Settings& shown, const Settings& wanted) {
        const Settings saved = std::exchange(settings, wanted);
        const auto is_changed = [&](auto member) {
            if (wanted.*member == shown.*member) settings.*member = saved.*member;
            return wanted.*member != shown.*member;
        };
        const bool quality_changed = is_changed(&Settings::scene_quality);
        const bool adaptive_changed = is_changed(&Settings::adaptive_resolution);
        const bool foveation_changed = is_changed(&Settings::foveated);
        const bool posture_changed = is_changed(&Settings::seated);

        Rig& rig = session.rig();
        const Pose head = surface.head();
        const auto feet = [&] { return rig.to_absolute({head.position.x, ground(), head.position.z}); };
        const glm::dvec3 stood = feet();
        VERGENCE_TRY(fit(session));
        VERGENCE_TRY(rig.set_absolute_position(rig.absolute_position() + (stood - feet())));

        if (quality_changed) VERGENCE_TRY(set_quality(session.scene(), wanted.scene_quality));
        if (adaptive_changed) VERGENCE_TRY(set_adaptive(session, wanted.adaptive_resolution));
        if (foveation_changed) VERGENCE_TRY(set_foveated(session.scene(), wanted.foveated));
        if (posture_changed) {
            VERGENCE_TRY(move_under(rig, head));
            set_space(session, space_for(wanted, program_space));
            session.recenter();
            VERGENCE_TRY(fit(session));
        }
        return set_look(surface.overlay(), settings);
    }

    /// Shows the page, on which the user changes `wanted`.
    Result<> draw(Session& session, Time now, const PanelInput& input, const DesktopKeys& keys, Settings& wanted) {
        if (!widgets) widgets.emplace();
        if (facts.empty()) facts = facts_of(session.info(), *input.graphics);
        widgets->start(input, keys, surface.mesh());
        const menu_page::Request request =
            menu_page::show(*widgets, contents, wanted,
                            {.eye_size_at = [&](float quality) { return eye_size_at(session, quality); },
                             .facts = facts,
                             .timing = timing_to_show(session, now),
                             .save_failure = saver.failure(),
                             .comfort = session.comfort(),
                             .can_adapt = user_can_switch(session.adaptive_resolution()),
                             .can_foveate = can_foveate,
                             .has_background = surface.has_background()});
        if (request == menu_page::Request::centre_view) session.recenter();
        if (request == menu_page::Request::close) set_open(false);
        if (request == menu_page::Request::exit) session.request_exit();
        VERGENCE_TRY(widgets->finish(input.graphics));
        return surface.finish();
    }
};

Result<SettingsMenu> SettingsMenu::create(Session& session, const SettingsMenuOptions& options) {
    PanelOptions panel_options{.size = menu_page::size, .pictures = options.pictures};
    panel_options.overlay.above_fade = panel_options.overlay.modal = true;
    auto surface = PanelSurface::create(session, "vergence.menu", panel_options);
    if (!surface) return fail(surface.error());

    const Settings defaults = as_in(session, {});
    const std::filesystem::path file = settings_file_under_run(options.file);
    Settings settings = file.empty() ? defaults : load_settings(file, defaults);
    VERGENCE_TRY(set_look(surface->overlay(), settings));
    VERGENCE_TRY(set_quality(session.scene(), settings.scene_quality));
    VERGENCE_TRY(set_adaptive(session, settings.adaptive_resolution));
    settings.scene_quality = std::clamp(settings.scene_quality, 0.5F, 2.0F);  // The program's own may be outside.

    SettingsMenu menu(std::make_unique<State>(std::move(*surface), file, settings, session.space()));
    State& state = *menu.state_;
    state.contents.page = state.first_page = options.first_page;
    state.can_foveate = session.scene().options().foveated;
    VERGENCE_TRY(set_foveated(session.scene(), state.can_foveate && settings.foveated));
    VERGENCE_TRY(store(Keyboard::create(session, "vergence.menu.keyboard", state.surface.overlay()), state.keyboard));
    if (settings.seated && !defaults.seated) session.recenter();  // The user may sit elsewhere than last time.
    if (settings.seated || defaults.seated) state.set_space(session, space_for(settings, state.program_space));
    VERGENCE_TRY(state.fit(session));
    return menu;
}

SettingsMenu::SettingsMenu(std::unique_ptr<State> state) : state_(std::move(state)) {}
SettingsMenu::SettingsMenu(SettingsMenu&&) noexcept = default;
SettingsMenu& SettingsMenu::operator=(SettingsMenu&&) noexcept = default;
SettingsMenu::~SettingsMenu() = default;

Result<> SettingsMenu::update(Session& session, const Frame& frame, const DesktopKeys& keys) {
    if (!state_) return fail(moved_from());
    State& state = *state_;
    if (keys.escape || asks_to_toggle(frame.left()) || asks_to_toggle(frame.right())) set_open(!is_open());
    PanelInput input;
    VERGENCE_TRY(store(state.surface.start(frame), input));
    VERGENCE_TRY(state.fit(session));

    Settings shown = as_in(session, state.settings);
    shown.foveated = session.scene().options().foveated;
    state.can_foveate |= shown.foveated;
    Settings wanted = shown;
    if (!typing() && !state.contents.hidden.contains("world_scale")) scale_by_keys(wanted, keys, frame.delta());
    for (menu_page::ProgramItem& entry : state.contents.items) entry.changed = false;
    Result<> drawn;
    if (is_open()) {
        state.keyboard.set_open(typing() && state.surface.has_hands());
        drawn = state.keyboard.update(frame, keys).and_then([&](const DesktopKeys& typed) {
            return state.draw(session, frame.display_time(), input, typed, wanted);
        });
    }
    state.toggled = std::exchange(state.was_open, is_open()) != is_open();

    if (wanted != shown) VERGENCE_TRY(state.apply(session, shown, wanted));
    state.saver.watch(state.settings, frame.delta());
    return drawn;
}

Result<> SettingsMenu::adjust_new_rig(Session& session) {
    if (!state_) return fail(moved_from());
    VERGENCE_TRY(set_look(state_->surface.overlay(), state_->settings));  // It fails once the session has closed.
    return state_->fit(session);
}

const Settings& SettingsMenu::settings() const {
    static constexpr Settings defaults;
    return state_ ? state_->settings : defaults;
}

bool SettingsMenu::is_open() const { return state_ && state_->surface.is_open(); }

void SettingsMenu::set_open(bool open) {
    if (state_) state_->set_open(open);
}

bool SettingsMenu::just_opened() const { return state_ && state_->toggled && state_->was_open; }
bool SettingsMenu::just_closed() const { return state_ && state_->toggled && !state_->was_open; }

bool SettingsMenu::typing() const { return state_ && state_->widgets && state_->widgets->typing(); }

Keyboard& SettingsMenu::keyboard() {
    thread_local Keyboard none;
    return state_ ? state_->keyboard : none;
}

Result<> SettingsMenu::add(MenuItem item) {
    if (!state_) return fail(moved_from());
    VERGENCE_TRY(check(item));
    menu_page::ProgramItem* entry = state_->find(item.name);
    if (entry == nullptr && state_->contents.items.size() == max_menu_items)
        return fail(ErrorCode::invalid_argument,
                    fmt::format("the menu takes {} items of the program's", max_menu_items));
    if (entry == nullptr) entry = &state_->contents.items.emplace_back();
    entry->item = std::move(item);
    return {};
}

std::optional<float> SettingsMenu::value(std::string_view item) const {
    const menu_page::ProgramItem* const entry = state_ ? state_->find(item) : nullptr;
    return entry != nullptr ? std::optional(entry->item.value) : std::nullopt;
}

bool SettingsMenu::just_changed(std::string_view item) const {
    const menu_page::ProgramItem* const entry = state_ ? state_->find(item) : nullptr;
    return entry != nullptr && entry->changed;
}

Result<> SettingsMenu::set_hidden(std::string_view item, bool hidden) {
    if (!state_) return fail(moved_from());
    if (menu_page::find_item(item) == nullptr && state_->find(item) == nullptr)
        return fail(ErrorCode::invalid_argument, fmt::format("the menu has no item \"{}\"", item));
    menu_page::Hidden& names = state_->contents.hidden;
    if (names.contains(item) == hidden) return {};
    hidden ? void(names.emplace(item)) : void(names.erase(names.find(item)));
    if (state_->widgets) state_->widgets->interrupt();
    return {};
}

std::optional<glm::vec3> SettingsMenu::place_of(std::string_view item, float along) const {
    const auto pixel = state_ ? state_->contents.pixel_of(item, along) : std::nullopt;
    return pixel ? state_->surface.place_of(*pixel) : std::nullopt;
}

}  // namespace vergence
