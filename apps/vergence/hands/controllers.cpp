#include "hands/controllers.hpp"

#include <algorithm>
#include <utility>

#include <glm/ext/matrix_transform.hpp>

#include "demo/shapes.hpp"

namespace viewer {
namespace {

using namespace vergence;

glm::mat4 moved(glm::vec3 offset) { return glm::translate(glm::mat4(1.0F), offset); }
glm::mat4 turned(float radians, glm::vec3 axis) { return glm::rotate(glm::mat4(1.0F), radians, axis); }
glm::mat4 scaled(glm::vec3 factors) { return glm::scale(glm::mat4(1.0F), factors); }

/// A place on a right hand's face, in metres. A stick has its own size.
struct Spot {
    float x = 0.0F;
    float z = 0.0F;
    float radius = 0.0F;
};

struct Arrangement {
    Spot pad, pad2, button_one, button_two, start_menu;
};

constexpr Arrangement with_stick{.pad = {0.011F, -0.006F},
                                 .button_one = {-0.011F, 0.008F, 0.0062F},
                                 .button_two = {-0.017F, -0.009F, 0.0062F},
                                 .start_menu = {0.008F, 0.022F, 0.004F}};
constexpr Arrangement with_trackpad{.pad = {0.0F, 0.0F, 0.019F},
                                    .button_one = {-0.026F, 0.0F, 0.0048F},
                                    .button_two = {0.0F, -0.026F, 0.0048F},
                                    .start_menu = {0.0F, 0.026F, 0.004F}};
constexpr Arrangement with_both{.pad = {0.0205F, 0.005F, 0.009F},
                                .pad2 = {-0.002F, -0.012F, 0.014F},
                                .button_one = {-0.011F, 0.015F, 0.0056F},
                                .button_two = {-0.023F, 0.004F, 0.0056F},
                                .start_menu = {0.005F, 0.024F, 0.004F}};

const Arrangement& arrangement_for(const Layout& layout) {
    if (contains(layout.controls, Control::pad2)) return with_both;
    return contains(layout.controls & ~layout.sticks, Control::pad) ? with_trackpad : with_stick;
}

/// Puts one device together as its controls stand.
class Assembly {
public:
    Assembly(const Parts& parts, const Controller& state, const glm::mat4& grip_to_world, std::vector<Placed>& models)
        : parts_(parts), state_(state), grip_to_world_(grip_to_world), models_(models) {
        const Hand hand = hand_of(state.role()).value_or(Hand::right);
        if (state.profile() != nullptr) layout_ = state.profile()->layouts[hand];
        outward_ = hand == Hand::right ? 1.0F : -1.0F;
    }

    void add_controller() const {
        add(parts_.body, glm::mat4(1.0F));
        if (has(Control::trigger)) {
            const glm::mat4 hinge = Parts::face() * moved({0.0F, -0.014F, -0.016F});
            add(parts_.trigger[glow(Control::trigger)], hinge * turned(0.15F - 0.75F * state_.trigger(), x_axis));
            // The head hides most of the trigger from its own user.
            add(parts_.brow[glow(Control::trigger)], Parts::face());
        }
        if (has(Control::grip)) {
            const float from_axis = glm::mix(0.0165F, 0.0115F, state_.grip());
            add(parts_.grip[glow(Control::grip)], moved({-outward_ * from_axis, 0.0F, -0.016F}));
        }
        const Arrangement& spots = arrangement_for(layout_);
        add_pad(Control::pad, spots.pad, state_.pad());
        add_pad(Control::pad2, spots.pad2, state_.pad2());
        add_disc(Control::button_one, spots.button_one);
        add_disc(Control::button_two, spots.button_two);
        add_disc(Control::start_menu, spots.start_menu);
    }

    /// A pinch brings thumb and forefinger together, and a grasp curls the other fingers round the grip's axis.
    void add_bare_hand() const {
        add(parts_.bead[glow_of(button_controls | pad_controls)],
            moved({outward_ * 0.028F, 0.008F, 0.0F}) * scaled({0.012F, 0.044F, 0.042F}));

        const float pinch = state_.trigger();
        const glm::vec3 meeting(-0.03F, -0.035F, -0.036F);
        add_finger(Control::trigger, {0.02F, 0.028F, -0.028F},
                   glm::mix(glm::vec3(0.0F, 0.012F, -0.06F), glm::vec3(-0.012F, 0.002F, -0.05F), pinch),
                   glm::mix(glm::vec3(-0.016F, -0.012F, -0.078F), meeting, pinch));
        add_finger(Control::trigger, {0.028F, -0.024F, -0.028F},
                   glm::mix(glm::vec3(0.018F, -0.066F, -0.032F), glm::vec3(0.0F, -0.06F, -0.032F), pinch),
                   glm::mix(glm::vec3(-0.006F, -0.098F, -0.035F), meeting, pinch));

        const glm::vec2 joint = glm::mix(glm::vec2(0.02F, -0.068F), glm::vec2(-0.008F, -0.034F), state_.grip());
        const glm::vec2 tip = glm::mix(glm::vec2(0.0F, -0.102F), glm::vec2(-0.012F, 0.002F), state_.grip());
        for (const float z : {-0.009F, 0.009F, 0.027F}) {
            add_finger(Control::grip, {0.028F, -0.026F, z}, {joint, z}, {tip, z});
        }
    }

    /// Its one light answers to all its controls.
    void add_tracker() const {
        add(parts_.puck, glm::mat4(1.0F));
        add(parts_.disc[glow_of(layout_.controls)], moved(Parts::puck_height * y_axis) * scaled({0.01F, 0.5F, 0.01F}));
    }

private:
    bool has(Control control) const { return contains(layout_.controls, control); }

    Glow glow(Control control) const { return glow_of(mask_of(control)); }
    Glow glow_of(ControlMask controls) const {
        if ((state_.mask(Stage::press) & controls) != 0) return Glow::pressed;
        return (state_.mask(Stage::touch) & controls) != 0 ? Glow::touched : Glow::none;
    }

    /// From a control's own space to grip space. It sinks while it is pressed.
    glm::mat4 seat(Control control, Spot spot) const {
        const float depth = state_.held(control) ? 0.65F * Parts::disc_height : 0.0F;
        return Parts::face() * moved({outward_ * spot.x, -depth, spot.z});
    }

    void add(const Model& model, const glm::mat4& to_grip) const {
        models_.push_back({&model, grip_to_world_ * to_grip});
    }

    /// Two long beads, through points of a right hand.
    void add_finger(Control control, glm::vec3 knuckle, glm::vec3 joint, glm::vec3 tip) const {
        constexpr float radius = 0.009F;
        const glm::vec3 side(outward_, 1.0F, 1.0F);
        for (const auto& [from, to] : {std::pair(knuckle * side, joint * side), std::pair(joint * side, tip * side)}) {
            const Pose bone{0.5F * (from + to), glm::quat(y_axis, glm::normalize(to - from))};
            const float half_length = 0.5F * (glm::distance(from, to) + radius);
            add(parts_.bead[glow(control)], to_matrix(bone) * scaled({radius, half_length, radius}));
        }
    }

    void add_disc(Control control, Spot spot) const {
        if (!has(control)) return;
        add(parts_.disc[glow(control)], seat(control, spot) * scaled({spot.radius, 1.0F, spot.radius}));
    }

    void add_pad(Control control, Spot spot, glm::vec2 position) const {
        if (!has(control)) return;
        if (contains(layout_.sticks, control)) {
            constexpr float full_tilt = 0.5F;
            const glm::mat4 tilt = turned(-full_tilt * position.x, z_axis) * turned(-full_tilt * position.y, x_axis);
            add(parts_.stick[glow(control)], seat(control, spot) * moved(-0.003F * y_axis) * tilt);
            return;
        }
        add_disc(control, spot);
        if (glow(control) == Glow::none && position == glm::vec2(0.0F)) return;

        // The dot takes the colour that the pad has not, and stays on it even in the corners of the range.
        constexpr float dot_radius = 0.0035F;
        const glm::vec2 offset = position / std::max(glm::length(position), 1.0F) * (spot.radius - dot_radius);
        const glm::mat4 place = seat(control, spot) * moved({offset.x, Parts::disc_height, -offset.y});
        add(parts_.bead[state_.held(control) ? Glow::touched : Glow::pressed], place * scaled(glm::vec3(dot_radius)));
    }

    const Parts& parts_;
    const Controller& state_;
    glm::mat4 grip_to_world_;
    std::vector<Placed>& models_;
    Layout layout_;
    float outward_ = 1.0F;  ///< Along X, away from the other hand.
};

}  // namespace

Result<Controllers> Controllers::create(const Renderer& renderer) {
    return Parts::upload(renderer).map([](Parts parts) { return Controllers(std::move(parts)); });
}

void Controllers::place(const Frame& frame, std::vector<Placed>& models) const {
    const glm::mat4 to_world = frame.rig().matrix();
    for (const Device& device : frame.devices()) {
        if (device.kind == DeviceClass::headset || !device.connected || !device.motion) continue;
        const Controller& state = frame.controller(device.role);
        if (!state.model_shown()) continue;

        const glm::mat4 grip = to_world * to_matrix(device.motion->pose);
        const Assembly assembly(parts_, state, grip, models);
        if (device.kind == DeviceClass::tracker) {
            assembly.add_tracker();
        } else if (device.profile != nullptr && device.profile->kind == ProfileKind::bare_hand) {
            // Fingers that are tracked are drawn from their joints instead, with the arms.
            const auto hand = hand_of(device.role);
            if (!hand || frame.joints(*hand) == nullptr) assembly.add_bare_hand();
        } else {
            assembly.add_controller();
        }
    }
}

}  // namespace viewer
