#include "demo/unbaked_scene.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

namespace viewer {
namespace {

/// Where a vertex lies on a canvas, if it does and faces the same way.
std::optional<glm::vec2> place_on(const Canvas& canvas, glm::vec3 normal, const Vertex& vertex) {
    const glm::vec3 offset = vertex.position - canvas.corner;
    if (glm::dot(vertex.normal, normal) < 0.99F || std::abs(glm::dot(offset, normal)) > 0.005F) return std::nullopt;
    const glm::vec2 uv(glm::dot(offset, canvas.right) / glm::dot(canvas.right, canvas.right),
                       glm::dot(offset, canvas.up) / glm::dot(canvas.up, canvas.up));
    if (std::min(uv.x, uv.y) < -1e-3F || std::max(uv.x, uv.y) > 1.001F) return std::nullopt;
    return uv;
}

/// Takes the triangles that lie on the canvas out of `solid`, and adds them to `taken` with `uv1` set.
void take_triangles_on(const Canvas& canvas, Shape& solid, Shape& taken) {
    const glm::vec3 normal = canvas.normal();
    std::vector<std::optional<std::uint32_t>> copies(solid.vertices.size());
    for (std::size_t i = 0; i < solid.vertices.size(); ++i) {
        if (const auto uv = place_on(canvas, normal, solid.vertices[i])) {
            copies[i] = static_cast<std::uint32_t>(taken.vertices.size());
            taken.vertices.emplace_back(solid.vertices[i]).uv1 = *uv;
        }
    }
    std::vector<std::uint32_t> kept;
    for (std::size_t i = 0; i < solid.indices.size(); i += 3) {
        const std::span triangle(&solid.indices[i], 3);
        const bool on_canvas = copies[triangle[0]] && copies[triangle[1]] && copies[triangle[2]];
        for (const std::uint32_t index : triangle) {
            (on_canvas ? taken.indices : kept).push_back(on_canvas ? *copies[index] : index);
        }
    }
    solid.indices = std::move(kept);
}

Shape lit(Shape shape, const Daylight& daylight) {
    for (Vertex& vertex : shape.vertices) {
        vertex.color = pack_color(unpack_color(vertex.color) * daylight.at(vertex.position, vertex.normal));
    }
    return shape;
}

/// Adds a shape that is not empty, and gives its instance.
std::uint32_t place(Scene& scene, const Shape& shape, const Material& material,
                    const glm::mat4& transform = glm::mat4(1.0F)) {
    add_to(scene, shape, material);
    scene.instances.back().transform = transform;
    return static_cast<std::uint32_t>(scene.instances.size() - 1);
}

}  // namespace

Demo bake(const UnbakedScene& model) {
    std::vector<const Shape*> casters{&model.door, &model.door_handle.shape};
    casters.reserve(casters.size() + model.solids.size() + model.foliage.size() + model.metals.size());
    for (const Shape& solid : model.solids) casters.push_back(&solid);
    for (const Shape& leaves : model.foliage) casters.push_back(&leaves);
    for (const UnbakedScene::Metal& metal : model.metals) casters.push_back(&metal.shape);
    const Daylight daylight(casters, model.lighting);

    Demo demo;
    Scene& scene = demo.scene;
    std::vector<Shape> solids = model.solids;
    for (const Canvas& canvas : model.canvases) {
        Shape surface;
        for (Shape& solid : solids) take_triangles_on(canvas, solid, surface);
        TextureMap light = add_to(scene, daylight.light_map(canvas), Wrap::clamp, Wrap::clamp);
        light.uv_set = 1;
        add_to(scene, surface, {.unlit = true, .base_color_map = light});
    }
    for (Shape& solid : solids) add_to(scene, lit(std::move(solid), daylight), {.unlit = true});
    for (const Shape& leaves : model.foliage)
        demo.not_solid.push_back(place(scene, lit(leaves, daylight), {.double_sided = true, .unlit = true}));
    for (const UnbakedScene::Metal& metal : model.metals) add_to(scene, metal.shape, {.roughness = metal.roughness});
    for (const Shape& lantern : model.lanterns) add_to(scene, lantern, {.unlit = true});
    demo.door = {place(scene, lit(model.door, daylight), {.unlit = true}),
                 place(scene, model.door_handle.shape, {.roughness = model.door_handle.roughness})};
    return demo;
}

void add_moving_parts(Demo& demo, const UnbakedScene& model) {
    const auto at = [](glm::vec3 position) { return glm::translate(glm::mat4(1.0F), position); };

    // The renderer lights these, or their shading would turn with them.
    for (const UnbakedScene::Ball& ball : model.loose_balls) {
        const Shape shape = sphere(ball.radius, 16).painted(ball.color);
        demo.loose_things.push_back(
            {place(demo.scene, shape, {.metallic = 0.0F, .roughness = 0.45F}, at(ball.centre)), ball.radius});
    }
    const glm::mat4 switched_on = glm::rotate(at(model.lever_pivot), -0.5F * Demo::Switch::swing, x_axis);
    demo.lamp_switch.lever = place(demo.scene, model.lever, {.metallic = 0.5F, .roughness = 0.35F}, switched_on);

    for (const Shape& glow : model.glow) {
        demo.lamp_switch.glow.push_back(place(demo.scene, glow, {.alpha_mode = AlphaMode::blend, .unlit = true}));
        demo.not_solid.push_back(demo.lamp_switch.glow.back());
    }
}

void add_to(Scene& scene, const Shape& shape, const Material& material) {
    if (shape.indices.empty()) return;
    scene.instances.push_back({.mesh = static_cast<std::uint32_t>(scene.meshes.size())});
    scene.meshes.push_back(shape.mesh(static_cast<std::uint32_t>(scene.materials.size())));
    scene.materials.push_back(material);
}

TextureMap add_to(Scene& scene, vergence::Pixels image, Wrap wrap_u, Wrap wrap_v) {
    scene.images.push_back(std::move(image));
    return {.image = static_cast<std::uint32_t>(scene.images.size() - 1), .sampler = {wrap_u, wrap_v}};
}

}  // namespace viewer
