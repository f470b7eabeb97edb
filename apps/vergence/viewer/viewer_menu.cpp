#include "viewer/viewer_menu.hpp"

#include "cli/setup.hpp"

namespace viewer {

using namespace cli;
using namespace vergence;

namespace {

SettingsMenu create_menu(const Options& options, Session& session) {
    must(session.set_adaptive_resolution({.user_can_switch = true}));
    return must(SettingsMenu::create(session, {.file = settings_file(options)}));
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
    if (window) window->set_typing(menu_.typing());
    session_.set_desktop_pointer(window ? window->pointer() : DesktopPointer{});
}

}  // namespace viewer
