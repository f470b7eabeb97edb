#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>

#include <glm/ext/matrix_transform.hpp>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "render/renderer.hpp"
#include "support/expect.hpp"
#include "support/pictures.hpp"

namespace test {

inline constexpr std::uint32_t eye_side = 64;
inline constexpr std::uint64_t both_eyes_pixels = 2ULL * eye_side * eye_side;

/// Parallel eyes that see 90° each way and have no mask: at z = -1 the view spans -1 to 1.
inline vergence::Headset plain_headset() {
    return {.name = "Plain",
            .eye_size = {eye_side, eye_side},
            .eyes = {{.pose = {{-0.03F, 0, 0}}}, {.pose = {{0.03F, 0, 0}}}}};
}

/// A renderer on the simulator, with the head at the origin and no MSAA.
struct Fixture {
    explicit Fixture(const vergence::Headset& headset = plain_headset())
        : simulator(must(vergence::Simulator::create({.headset = headset}))),
          session(must(vergence::Session::open(
              {.graphics = device.graphics(), .simulator = simulator, .stereo = viewer::stereo_options()}))) {
        must(simulator->move(vergence::Role::head, vergence::Pose{}));
        change([](vergence::StereoOptions& options) { options.samples = 1; });
    }

    template <class Edit>
    void change(Edit edit) {
        vergence::StereoOptions options = session.scene().options();
        edit(options);
        must(session.scene().set_options(options));
    }

    void draw(std::span<const viewer::Placed> models, const viewer::DrawOptions& options = {}) {
        vergence::Frame frame = session.next_frame().value();
        if (!frame.stereo()) throw std::runtime_error("the frame has nothing to draw");
        must(renderer.draw(*frame.stereo(), models, options));
        must(frame.submit());
    }

    /// Draws one frame and gives the left eye's picture. The model is destroyed while that frame is in flight.
    vergence::Pixels show(const viewer::Scene& scene, const viewer::DrawOptions& options = {.count_fragments = true}) {
        {
            const viewer::Model model = must(renderer.upload(scene));
            const viewer::Placed placed{&model};
            draw({&placed, 1}, options);
        }
        return eye(vergence::Eye::left);
    }

    Color middle_of(const viewer::Scene& scene) { return color_at(show(scene), {0.5F, 0.5F}); }
    vergence::Pixels eye(vergence::Eye which) const { return eye_of(must(simulator->screenshot()), which); }
    viewer::PassStats stats() { return must(renderer.last_pass()); }

    vergence::vulkan::Device device = must(vergence::vulkan::Device::create(
        {.runtime = vergence::RuntimeKind::simulator, .wanted_features = viewer::wanted_features()}));
    std::shared_ptr<vergence::Simulator> simulator;
    vergence::Session session;
    viewer::Renderer renderer = must(viewer::Renderer::create(device));
};

inline glm::mat4 at(glm::vec3 position, glm::vec3 scale = glm::vec3(1.0F)) {
    return glm::scale(glm::translate(glm::mat4(1.0F), position), scale);
}

/// Where a `square` fills the left eye's view exactly.
inline glm::mat4 ahead() { return at({-0.03F, 0, -1}); }

/// Where it more than fills both eyes' views.
inline glm::mat4 wall(float distance = 1.0F) { return at({0, 0, -distance}, glm::vec3(4.0F * distance)); }

/// From -1 to 1 in x and y, facing +Z, in `cells` by `cells` pairs of triangles. The first uv set shows a picture
/// upright, and the second mirrors it from left to right.
inline viewer::Mesh square(std::uint32_t cells = 1) {
    viewer::Mesh mesh{.bounds = {{-1, -1, 0}, {1, 1, 0}}};
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const glm::vec2 uv = glm::vec2(column, row) / static_cast<float>(cells);
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            const std::uint32_t below = here + cells + 1;
            mesh.vertices.push_back(
                {.position = {2 * uv.x - 1, 1 - 2 * uv.y, 0}, .normal = {0, 0, 1}, .uv0 = uv, .uv1 = {1 - uv.x, uv.y}});
            if (row == cells || column == cells) continue;
            mesh.indices.insert(mesh.indices.end(), {here, below, below + 1, here, below + 1, here + 1});
        }
    }
    return mesh;
}

inline viewer::Material unlit(glm::vec3 color) { return {.base_color = {color, 1.0F}, .unlit = true}; }
inline viewer::Material matt(glm::vec3 color = glm::vec3(0.7F)) { return {.base_color = {color, 1.0F}, .metallic = 0}; }

inline void add(viewer::Scene& scene, const viewer::Material& material, const glm::mat4& transform,
                viewer::Mesh mesh = square()) {
    mesh.material = static_cast<std::uint32_t>(scene.materials.size());
    scene.materials.push_back(material);
    scene.instances.push_back({static_cast<std::uint32_t>(scene.meshes.size()), transform});
    scene.meshes.push_back(std::move(mesh));
}

inline viewer::Scene scene_of(const viewer::Material& material, const glm::mat4& transform = ahead(),
                              viewer::Mesh mesh = square()) {
    viewer::Scene scene;
    add(scene, material, transform, std::move(mesh));
    return scene;
}

/// A picture one texel high.
inline vergence::Pixels strip(std::initializer_list<glm::u8vec4> texels) {
    vergence::Pixels picture{{static_cast<std::uint32_t>(texels.size()), 1}};
    for (const glm::u8vec4 texel : texels)
        picture.rgba.insert(picture.rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    return picture;
}

inline constexpr glm::vec3 red{1, 0, 0};
inline constexpr glm::vec3 green{0, 1, 0};
inline constexpr glm::vec3 blue{0, 0, 1};

/// For colours that sRGB leaves as they are.
inline testing::AssertionResult shows(Color actual, glm::vec3 pure) { return close_to(actual, 255.0F * pure, 2.0F); }

inline float share_of_color(const vergence::Pixels& picture, glm::vec3 pure) {
    return share_of(picture, [pure](Color color) { return glm::distance(color, 255.0F * pure) <= 2.0F; });
}

}  // namespace test
