#pragma once

#include <vergence/settings_menu.hpp>

#include "viewer/rig_anchor.hpp"
#include "viewer/scene_switcher.hpp"

namespace viewer {

/// Lets the user change how a glTF scene is shown: its size, its units and its animation.
class ExhibitControls {
public:
    ExhibitControls(vergence::Session& session, vergence::SettingsMenu& menu, DemoInteraction& interaction,
                    RigAnchor& anchor)
        : session_(session), menu_(menu), interaction_(interaction), anchor_(anchor) {}

    /// `scene` has an exhibit.
    void enter(const UploadedScene& scene);

    /// Once a frame, before it is drawn.
    void update(const vergence::Frame& frame, SceneSwitcher& scenes, bool size_key);

private:
    void show_doubt(bool doubts);
    void label_menu(const UploadedScene& scene);

    vergence::Session& session_;
    vergence::SettingsMenu& menu_;
    DemoInteraction& interaction_;
    RigAnchor& anchor_;
    bool just_entered_ = false;
    bool doubts_units_ = false;
};

}  // namespace viewer
