#include "demo/gadgets.hpp"

#include <algorithm>

#include <glm/ext/matrix_transform.hpp>

#include "demo/palette.hpp"
#include "demo/parts.hpp"

namespace viewer {
namespace {

using namespace vergence;

constexpr float console_height = 0.022F;
constexpr glm::vec3 console = table_top + glm::vec3(0.04F, console_height, 0.35F);  // The middle of its top.
constexpr glm::vec3 spyglass_home = table_top + glm::vec3(-0.41F, 0.045F, 0.02F);
constexpr glm::vec3 planet_home = table_top + glm::vec3(0.02F, 0.16F, 0.1F);

constexpr float slider_travel = 0.1F;
constexpr float spyglass_half = 0.17F;  // Of its length, which is along Z.
constexpr float planet_radius = 0.045F;

Shape furniture() {
    Shape shape = bevelled_box({0.32F, console_height, 0.09F}, 0.005F)
                      .painted(palette::iron)
                      .moved(console - 0.5F * console_height * y_axis);
    shape += bevelled_box({slider_travel + 0.02F, 0.002F, 0.006F}, 0.0F).painted(palette::brass).moved(console);
    const Shape post = bevelled_box({0.04F, 0.03F, 0.014F}, 0.003F).painted(palette::walnut);
    for (const float z : {-0.09F, 0.09F}) shape += post.moved(spyglass_home + glm::vec3(0, -0.03F, z));
    return shape;
}

Shape spyglass_shape() {
    Shape tubes = cylinder(0.013F, 2 * spyglass_half, 0.002F, 16).painted(palette::brass);
    tubes += cylinder(0.018F, 0.15F, 0.002F, 16).painted(palette::walnut).moved(0.13F * y_axis);
    tubes += cylinder(0.022F, 0.06F, 0.003F, 16).painted(palette::brass).moved(0.28F * y_axis);
    return tubes.moved(-spyglass_half * y_axis).turned(-pi / 2, x_axis);
}

}  // namespace

std::string_view Gadgets::name(ObjectId object) {
    constexpr std::array names{"button", "slider", "knob", "spyglass", "planet"};
    return names.at(object - button);
}

Handling Gadgets::handling_of(ObjectId object) {
    switch (object) {
    case button:
        return {.mechanism =
                    Mechanism{Mechanism::Kind::button, {console + glm::vec3(-0.115F, 0.016F, 0)}, -y_axis, 0, 0.01F}};
    case slider:
        return {.mechanism = Mechanism{Mechanism::Kind::slider,
                                       {console - 0.5F * slider_travel * x_axis},
                                       x_axis,
                                       0,
                                       slider_travel,
                                       slider_travel}};
    case knob:
        return {.mechanism =
                    Mechanism{Mechanism::Kind::knob, {console + 0.115F * x_axis}, -y_axis, -pi / 2, pi / 2, 0, 5}};
    case spyglass: {
        // Level, in a hand that points: a grip stands up from that.
        const Pose in_hand = Pose{.orientation = glm::angleAxis(-0.9F, x_axis)} * Pose{{0, 0.03F, -0.11F}};
        return {.two_hands = TwoHands::aim,
                .in_hand = {in_hand, in_hand},
                .grab_distance = 6.0F,
                .places = {{spyglass_rest, Pose{spyglass_home}, 0.25F}}};
    }
    default: return {.two_hands = TwoHands::scale, .least_scale = 0.5F, .most_scale = 12.0F};
    }
}

std::vector<Scene> Gadgets::meshes() {
    Shape knob_shape = cylinder(0.022F, 0.022F, 0.004F, 20).painted(palette::chalk);
    knob_shape += bevelled_box({0.005F, 0.004F, 0.02F}, 0.001F).painted(palette::scarlet).moved({0, 0.022F, -0.01F});
    Shape planet_shape = sphere(planet_radius, 24).painted(palette::ochre);
    planet_shape += torus(1.6F * planet_radius, 0.25F * planet_radius, 32, 8)
                        .scaled({1, 0.12F, 1})
                        .painted(palette::coral)
                        .turned(0.35F, z_axis);

    std::vector<Scene> scenes;
    for (const Shape& shape :
         {cylinder(0.02F, 0.02F, 0.004F, 20).painted(palette::scarlet).moved(-0.02F * y_axis),
          bevelled_box({0.018F, 0.022F, 0.036F}, 0.004F).painted(palette::teal).moved(0.011F * y_axis), knob_shape,
          spyglass_shape(), planet_shape, furniture()})
        scenes.push_back(scene_of(shape, {.metallic = 0.0F, .roughness = 0.45F}));
    return scenes;
}

Gadgets::Gadgets() {
    for (const ObjectId object : {button, slider, knob}) put(object, handling_of(object).mechanism->rest);
    poses_[slider - button].position.x += slider_travel;
    put(spyglass, {spyglass_home});
    put(planet, {planet_home});
}

glm::vec4 Gadgets::handle_of(ObjectId object, glm::vec3 near_point) const {
    const Pose& pose = pose_of(object);
    if (object == planet) return {pose.position, planet_radius * planet_scale_};
    if (object != spyglass) return {pose.position + 0.008F * y_axis, 0.022F};
    return {pose * (std::clamp((inverse(pose) * near_point).z, -spyglass_half, spyglass_half) * z_axis), 0.022F};
}

void Gadgets::hold(const Held& held) {
    put(held.object, held.pose);
    if (held.object == planet) planet_scale_ = held.scale;
}

void Gadgets::place(std::span<const Model> meshes, std::vector<Placed>& models) const {
    for (ObjectId object = button; object < end; ++object) {
        const glm::vec3 scale(object == planet ? planet_scale_ : 1.0F);
        models.push_back({&meshes[object - button], glm::scale(to_matrix(pose_of(object)), scale)});
    }
    models.push_back({&meshes.back()});
}

}  // namespace viewer
