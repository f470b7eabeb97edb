#include "viewer/exhibit_controls.hpp"

#include <fmt/core.h>

#include "cli/output.hpp"
#include "cli/setup.hpp"

namespace viewer {
namespace {

using namespace cli;
using namespace vergence;

/// Metres. A room that was made in inches or a smaller unit is higher than this.
constexpr float doubtful_height = 80.0F;

bool both_triggers_pulled(const Frame& frame) {
    const Controller& left = frame.left();
    const Controller& right = frame.right();
    if (left.held(Control::grip) || right.held(Control::grip)) return false;  // A hard squeeze pulls them too.
    return left.held(Control::trigger) && right.held(Control::trigger) &&
           (left.just_pressed(Control::trigger) || right.just_pressed(Control::trigger));
}

}  // namespace

void ExhibitControls::enter(const UploadedScene& scene) {
    const Exhibit& exhibit = *scene.exhibit;
    anchor_.enter(exhibit.standing_place());
    interaction_.enter(exhibit.world());
    must(interaction_.interaction().set_handling(Exhibit::model, Exhibit::handling()));
    label_menu(scene);
    just_entered_ = true;

    const glm::vec3 size = exhibit.subject().size();
    show_doubt(!exhibit.is_model() && size.y > doubtful_height);
    if (!doubts_units_) return;
    tell(
        fmt::format("this scene is {:.0f} m wide and {:.0f} m high. If it was made in centimetres or millimetres, use "
                    "--units cm or --units mm, or Units on the menu's More page",
                    std::max(size.x, size.z), size.y));
}

void ExhibitControls::show_doubt(bool doubts) {
    if (std::exchange(doubts_units_, doubts) == doubts) return;
    for (const Hand hand : both_hands)
        must(session_.set_hint(hand, Control::button_two, doubts ? "Too large? Set the units in the menu" : ""));
}

void ExhibitControls::label_menu(const UploadedScene& scene) {
    using enum MenuItem::Kind;
    const std::optional<Animator>& animator = scene.exhibit->animator;
    must(menu_.add({button, "size", scene.exhibit->is_model() ? "Show at life size" : "Show as a model"}));
    must(menu_.add({button, "units", fmt::format("Units: {}", units.at(scene.unit).symbol)}));
    must(menu_.add({toggle, "pause", "Pause the animation", menu_.value("pause").value_or(0.0F)}));
    // A name that the menu cannot show is left out.
    if (!animator || !menu_.add({button, "animation", "Animation: " + animator->playing()})) {
        must(menu_.add({button, "animation", "Next animation"}));
    }
    for (const char* item : {"pause", "animation"}) must(menu_.set_hidden(item, !animator));
}

void ExhibitControls::update(const Frame& frame, SceneSwitcher& scenes, bool size_key) {
    const UploadedScene& scene = *scenes.current();
    Exhibit& exhibit = *scene.exhibit;
    exhibit.update(anchor_.eyes(), interaction_.interaction());
    if (exhibit.animator && menu_.just_changed("animation")) {
        exhibit.animator->choose_next();
        label_menu(scene);
    } else if (exhibit.animator && !just_entered_ && menu_.value("pause") == 0.0F) {
        exhibit.animator->advance(std::chrono::duration<double>(frame.delta()).count());
    }
    just_entered_ = false;
    if (menu_.is_open()) show_doubt(false);

    Transitions& transitions = session_.transitions();
    if (transitions.state() != TransitionState::idle) return;
    if (menu_.just_changed("units")) must(scenes.change_unit());
    if (size_key || menu_.just_changed("size") || (!menu_.is_open() && both_triggers_pulled(frame))) {
        must(transitions.fade_to({0, 0, 0, 1}, {}));
        must(transitions.fade_to(glm::vec4(0.0F), std::chrono::milliseconds(250)));
        exhibit.switch_size();
        anchor_.take_head_as_home();
        enter(scene);
    }
}

}  // namespace viewer
