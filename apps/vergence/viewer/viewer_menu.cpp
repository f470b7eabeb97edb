#include "viewer/viewer_menu.hpp"

#include "cli/setup.hpp"

namespace viewer {

using namespace cli;
using namespace vergence;

namespace {

SettingsMenu create_menu(const Options& options, Session& session) {
    must(session.set_adaptive_resolution({.user_can_switch = true}));
    SettingsMenu menu = must(SettingsMenu::create(session, {.file = settings_file(options)}));
    must(menu.add({MenuItem::Kind::toggle, "drag_world", "Grips drag the world"}));
    must(menu.add({MenuItem::Kind::toggle, "hints", "Label the buttons"}));
    must(menu.add({MenuItem::Kind::button, "next", "Next scene"}));
    return menu;
}

void show_hints(Session& session, bool shown) {
    for (const Hand hand : both_hands) {
        for (const auto& [control, text] : {std::pair{Control::trigger, "Use"},
                                            {Control::grip, "Grab"},
                                            {Control::pad, "Teleport, turn"},
                                            {Control::button_one, "Next scene"},
                                            {Control::button_two, "Menu"}})
            must(session.set_hint(hand, control, shown ? text : ""));
    }
}

}  // namespace

ViewerMenu::ViewerMenu(const Options& options, Session& session)
    : session_(session),
      menu_(create_menu(options, session)),
      wireframe_(options.wireframe || menu_.settings().wireframe) {
    AdaptiveResolution adaptive = session.adaptive_resolution();
    adaptive.enabled |= options.adaptive;
    // On a stepped clock a run must repeat exactly, however long the GPU takes.
    if (session.info().capabilities.stepped_clock) adaptive.min_scale = adaptive.max_scale;
    must(session.set_adaptive_resolution(adaptive));

    if (!options.scale_percent) return;
    StereoOptions stereo = session.scene().options();
    stereo.resolution_scale = *options.scale_percent / 100;
    must(session.scene().set_options(stereo));
}

void ViewerMenu::update(const Frame& frame, std::optional<Window>& window) {
    const bool chosen = menu_.settings().wireframe;
    must(menu_.update(session_, frame, window ? window->keys() : DesktopKeys{}));
    if (menu_.settings().wireframe != chosen) wireframe_ = !chosen;
    if (menu_.just_changed("hints")) show_hints(session_, menu_.value("hints") != 0.0F);
    if (window) window->set_typing(menu_.typing());
    session_.set_desktop_pointer(window ? window->pointer() : DesktopPointer{});
}

bool ViewerMenu::drags_world() const { return menu_.value("drag_world") != 0.0F; }

}  // namespace viewer
