#include <algorithm>

#include "shapes/solids.hpp"

namespace vergence {

using namespace detail;

namespace {

constexpr Paint shell{{0.72F, 0.72F, 0.70F}};
constexpr Paint dark{{0.025F, 0.028F, 0.036F}};

// Blue and amber stay apart for colour-blind users too.
constexpr Paint idle{{0.20F, 0.22F, 0.26F}};
constexpr Paint touched{{0.04F, 0.42F, 0.95F}};
constexpr Paint pressed{{1.0F, 0.38F, 0.02F}};
constexpr Paint marked_paint{{1.0F, 0.85F, 0.25F}, true};

constexpr float disc_height = 0.003F;
constexpr float puck_height = 0.018F;
constexpr float face_radius = 0.034F;

Pose turned(float radians, glm::vec3 axis) { return {.orientation = glm::angleAxis(radians, axis)}; }

/// From the space of the thumb's controls to the grip's. The face is its plane y = 0, with -Z away from the user.
Pose face() { return Pose{{0.0F, 0.017F, -0.072F}} * turned(-0.2F, x_axis); }

/// In radius and height. A point that is given twice, a hair apart, makes an edge.
struct Parts {
    TriangleMesh handle = lathe({{0, -0.058F},
                                 {0.0075F, -0.0562F},
                                 {0.0125F, -0.049F},
                                 {0.0155F, -0.03F},
                                 {0.017F, -0.005F},
                                 {0.017F, 0.015F},
                                 {0.016F, 0.035F},
                                 {0.014F, 0.055F},
                                 {0.009F, 0.068F}},
                                16);
    TriangleMesh head = lathe({{0, -0.024F},
                               {0.014F, -0.022F},
                               {0.026F, -0.016F},
                               {0.034F, -0.009F},
                               {0.037F, -0.003F},
                               {0.0362F, 0.0003F},
                               {face_radius, 0.0004F}},
                              28);
    TriangleMesh plate = lathe({{face_radius + 0.0005F, 0}, {0, 0}}, 28);
    TriangleMesh stick = lathe({{0.0085F, 0},
                                {0.0065F, 0.0055F},
                                {0.003F, 0.008F},
                                {0.003F, 0.013F},
                                {0.008F, 0.0145F},
                                {0.0088F, 0.0165F},
                                {0.0072F, 0.018F},
                                {0, 0.0168F}},
                               14);
    TriangleMesh disc = lathe({{1, 0}, {1, 0.7F * disc_height}, {0.86F, disc_height}, {0, disc_height}}, 18);
    TriangleMesh puck =
        lathe({{0, 0}, {0.029F, 0}, {0.032F, 0.004F}, {0.032F, 0.012F}, {0.028F, puck_height}, {0, puck_height}}, 24);
};

const Parts& parts() {
    static const auto* const all = new Parts;
    return *all;
}

/// A place on a right hand's face. A stick has its own size.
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

Layout layout_of(const Controller& controls) {
    const Hand hand = hand_of(controls.role()).value_or(Hand::right);
    return controls.connected() ? controls.profile()->layouts[hand] : Layout{};
}

/// Along X, away from the other hand.
float outward(const Controller& controls) { return controls.role() == Role::left_hand ? -1.0F : 1.0F; }

Spot spot_of(Control control, const Controller& controls) {
    const Layout layout = layout_of(controls);
    const Arrangement& spots = contains(layout.controls, Control::pad2)                   ? with_both
                               : contains(layout.controls & ~layout.sticks, Control::pad) ? with_trackpad
                                                                                          : with_stick;
    switch (control) {
    case Control::pad2: return spots.pad2;
    case Control::button_one: return spots.button_one;
    case Control::button_two: return spots.button_two;
    case Control::start_menu: return spots.start_menu;
    default: return spots.pad;
    }
}

/// From a control's own space to the grip's, as it stands.
Pose seat_of(Control control, const Controller& controls) {
    if (control == Control::trigger) {
        return face() * Pose{{0, -0.012F, -0.018F}} * turned(0.45F - 0.75F * controls.trigger(), x_axis) *
               Pose{{0, -0.016F, 0}};
    }
    if (control == Control::grip)
        return {{-outward(controls) * std::lerp(0.0165F, 0.0115F, controls.grip()), 0, -0.016F}};
    const Spot spot = spot_of(control, controls);
    return face() * Pose{{outward(controls) * spot.x, controls.held(control) ? -0.65F * disc_height : 0.0F, spot.z}};
}

/// Puts one device together.
class Assembly {
public:
    Assembly(TriangleMesh& mesh, const Pose& grip, const Controller& controls, ControlMask marked)
        : mesh_(mesh), grip_(grip), controls_(controls), marked_(marked), layout_(layout_of(controls)) {}

    void add_controller() const {
        add(parts().handle, {Pose{{0, -0.001F, 0}} * turned(-1.5708F, x_axis)}, shell);
        add(parts().head, {face()}, shell);
        add(parts().plate, {face()}, dark);
        add_control(Control::trigger, ball(), {0.009F, 0.019F, 0.0045F});
        add_control(Control::grip, ball(), {0.0075F, 0.0085F, 0.02F});
        if (has(Control::trigger)) {
            // The head hides most of the trigger from its own user, so a light repeats it, and grows with its travel.
            const float width = std::lerp(0.007F, 0.016F, controls_.trigger());
            add(ball(), {face() * Pose{{0, 0.001F, -face_radius}}, {width, 0.003F, 0.003F}},
                paint_of(mask_of(Control::trigger)));
        }
        add_pad(Control::pad, controls_.pad());
        add_pad(Control::pad2, controls_.pad2());
        for (const Control button : {Control::button_one, Control::button_two, Control::start_menu}) add_disc(button);
    }

    /// Its one light answers to all its controls, and is towards its front.
    void add_tracker() const {
        add(parts().puck, {}, shell);
        add(parts().disc, {{{0, puck_height, -0.01F}}, {0.012F, 0.5F, 0.012F}}, paint_of(layout_.controls));
    }

private:
    bool has(Control control) const { return contains(layout_.controls, control); }

    Paint paint_of(ControlMask controls) const {
        if ((controls_.mask(Stage::press) & controls) != 0) return pressed;
        if ((marked_ & controls) != 0) return marked_paint;
        return (controls_.mask(Stage::touch) & controls) != 0 ? touched : idle;
    }

    void add(const TriangleMesh& part, const Placing& placing, Paint paint) const {
        add_part(mesh_, part, {grip_ * placing.pose, placing.scale}, paint);
    }

    void add_control(Control control, const TriangleMesh& part, glm::vec3 scale, const Pose& in_seat = {}) const {
        if (has(control)) add(part, {seat_of(control, controls_) * in_seat, scale}, paint_of(mask_of(control)));
    }

    void add_disc(Control control) const {
        const float radius = spot_of(control, controls_).radius;
        add_control(control, parts().disc, {radius, 1.0F, radius});
    }

    void add_pad(Control control, glm::vec2 position) const {
        if (contains(layout_.sticks, control)) {
            constexpr float full_tilt = 0.5F;
            return add_control(control, parts().stick, glm::vec3(1.0F),
                               Pose{-0.003F * y_axis} * turned(-full_tilt * position.x, z_axis) *
                                   turned(-full_tilt * position.y, x_axis));
        }
        add_disc(control);
        if (!controls_.touched(control) && !controls_.held(control) && position == glm::vec2(0.0F)) return;

        // The dot takes the colour that the pad has not, and stays on it even in the corners of the range.
        constexpr float dot_radius = 0.0035F;
        const glm::vec2 offset =
            position / std::max(glm::length(position), 1.0F) * (spot_of(control, controls_).radius - dot_radius);
        add(ball(), {seat_of(control, controls_) * Pose{{offset.x, disc_height, -offset.y}}, glm::vec3(dot_radius)},
            controls_.held(control) ? touched : pressed);
    }

    TriangleMesh& mesh_;
    Pose grip_;
    const Controller& controls_;
    ControlMask marked_;
    Layout layout_;
};

}  // namespace

void add_device(TriangleMesh& mesh, const Device& device, const Controller& controls, ControlMask marked) {
    if (!device.motion) return;
    if ((marked & dpad_controls) != 0) marked |= mask_of(Control::pad);
    const Assembly assembly(mesh, device.motion->pose, controls, marked);
    device.kind == DeviceClass::tracker ? assembly.add_tracker() : assembly.add_controller();
}

glm::vec3 place_of(Control control, const Controller& controls) { return seat_of(control, controls).position; }

}  // namespace vergence
