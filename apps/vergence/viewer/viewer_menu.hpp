#pragma once

#include <optional>

#include <vergence/settings_menu.hpp>
#include <vergence/window.hpp>

#include "cli/options.hpp"

namespace viewer {

/// The settings menu as the viewer has it. `--scale`, `--adaptive` and `--wireframe` lie over the saved settings,
/// unsaved, until the user changes those in the menu.
class ViewerMenu {
public:
    ViewerMenu(const cli::Options& options, vergence::Session& session);

    /// Once a frame, after the window's own update, if there is one.
    void update(const vergence::Frame& frame, std::optional<vergence::Window>& window);

    vergence::SettingsMenu& state() { return menu_; }
    bool wireframe() const { return wireframe_; }
    bool drags_world() const;
    void toggle_wireframe() { wireframe_ = !wireframe_; }

private:
    vergence::Session& session_;
    vergence::SettingsMenu menu_;
    bool wireframe_;
};

}  // namespace viewer
