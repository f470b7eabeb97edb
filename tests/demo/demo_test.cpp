#include "demo/demo.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ostream>
#include <vector>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <gtest/gtest.h>

#include "demo/daylight.hpp"
#include "demo/shapes.hpp"

namespace viewer {
namespace {

/// By the divergence theorem: negative if the shape is inside out, and wrong if it has a hole away from the origin.
float volume_of(const Shape& shape) {
    float volume = 0.0F;
    for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
        const auto corner = [&](std::size_t n) { return shape.vertices.at(shape.indices[i + n]).position; };
        volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6.0F;
    }
    return volume;
}

/// Indices are in range, and normals are unit vectors on the side that the winding makes the front.
testing::AssertionResult is_sound(const Mesh& mesh) {
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0)
        return testing::AssertionFailure() << "no whole triangles";
    if (std::ranges::max(mesh.indices) >= mesh.vertices.size()) return testing::AssertionFailure() << "a bad index";
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Vertex& a = mesh.vertices[mesh.indices[i]];
        const Vertex& b = mesh.vertices[mesh.indices[i + 1]];
        const Vertex& c = mesh.vertices[mesh.indices[i + 2]];
        const glm::vec3 front = glm::cross(b.position - a.position, c.position - a.position);
        bool sound = glm::dot(front, a.normal + b.normal + c.normal) > 0.0F;
        for (const glm::vec3 normal : {a.normal, b.normal, c.normal}) sound &= std::abs(length(normal) - 1.0F) < 1e-4F;
        if (!sound) return testing::AssertionFailure() << "triangle " << i / 3 << " has a bad normal";
    }
    return testing::AssertionSuccess();
}

/// How far a ray goes before it meets the front of a triangle that hides what is behind it.
float distance_to_surface(const Scene& scene, glm::vec3 from, glm::vec3 direction) {
    float nearest = std::numeric_limits<float>::infinity();
    for (const Instance& instance : scene.instances) {
        const Mesh& mesh = scene.meshes[instance.mesh];
        if (scene.materials[mesh.material].alpha_mode != AlphaMode::opaque) continue;
        const glm::mat4 to_mesh = glm::inverse(instance.transform);
        const glm::vec3 origin(to_mesh * glm::vec4(from, 1.0F));
        const glm::vec3 ray(to_mesh * glm::vec4(direction, 0.0F));
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const glm::vec3 a = mesh.vertices[mesh.indices[i]].position - origin;
            const glm::vec3 b = mesh.vertices[mesh.indices[i + 1]].position - origin;
            const glm::vec3 c = mesh.vertices[mesh.indices[i + 2]].position - origin;
            if (dot(cross(a, b), ray) > 0.0F || dot(cross(b, c), ray) > 0.0F || dot(cross(c, a), ray) > 0.0F) continue;
            const glm::vec3 normal = glm::cross(b - a, c - a);
            if (dot(normal, a) < 0.0F) nearest = std::min(nearest, dot(normal, a) / dot(normal, ray));
        }
    }
    return nearest;
}

TEST(Shapes, FaceOutwardsAndEncloseTheirVolume) {
    struct Case {
        const char* name;
        Shape shape;
        float volume;
    };
    for (const auto& [name, shape, volume] : {
             Case{"sharp box", bevelled_box({1, 2, 3}, 0.0F, 0.4F), 6.0F},
             Case{"bevelled box", bevelled_box({1, 2, 3}, 0.02F), 6.0F},
             Case{"cylinder", cylinder(1.0F, 2.0F, 0.01F, 64), 2.0F * pi},
             Case{"sphere", sphere(1.0F, 64), 4.0F / 3.0F * pi},
             Case{"capsule", capsule(1.0F, 2.0F, 64), 4.0F / 3.0F * pi + 2.0F * pi},
             Case{"torus", torus(2.0F, 0.5F, 64, 48), pi * pi},
             Case{"arch", arch({3, 4, 0.5F}, 1.0F, 2.0F), 0.5F * (12.0F - 4.0F - 0.5F * pi)},
             Case{"transformed", sphere(1.0F, 64).scaled({1, 2, 3}).turned(1.0F, x_axis).moved({3, 2, 1}), 8.0F * pi},
         }) {
        EXPECT_TRUE(is_sound(shape.mesh(0))) << name;
        EXPECT_NEAR(volume_of(shape), volume, 0.01F * volume) << name;
    }
}

TEST(Daylight, AShadowFallsAwayFromTheSun) {
    const Shape ball = sphere(0.5F).moved(3.0F * towards_sun);
    const Shape ground = rectangle({10, 10});
    const std::array casters{&ball, &ground};
    const Daylight daylight(casters);

    const glm::vec3 shade = daylight.at({0, 0, 0}, y_axis);
    const glm::vec3 sun = daylight.at({0, 0, -2}, y_axis);
    EXPECT_LT(shade.r, 0.6F * sun.r);
    EXPECT_GT(shade.b, shade.r) << "the sky lights it";
    EXPECT_NEAR(daylight.at({-4, 0, 4}, y_axis).r, sun.r, 0.01F) << "open ground does not shade itself";
}

TEST(Daylight, ALampLightsWhatFacesItAndFadesWithDistance) {
    const Shape ground = rectangle({10, 10});
    const std::array casters{&ground};
    const Daylight lamp(casters,
                        {.sun = {}, .sky = {}, .ground = {}, .scattered = {}, .lamps = {{{0, 4, 0}, {0.1F, 0, 0}}}});

    EXPECT_NEAR(lamp.at({0, 2, 0}, y_axis).r / lamp.at({0, 0, 0}, y_axis).r, 4.0F, 0.1F);
    EXPECT_EQ(lamp.at({0, 2, 0}, -y_axis), glm::vec3(0.0F));
}

struct DemoCase {
    const char* name;
    Demo (*make)();
    std::size_t max_triangles;
};

void PrintTo(const DemoCase& place, std::ostream* out) { *out << place.name; }

class DemoPlace : public testing::TestWithParam<DemoCase> {
public:
    /// The scene with only the instances that are, or are not, on a list.
    Scene filtered(const std::vector<std::uint32_t>& list, bool listed) const {
        Scene part{.materials = scene.materials, .meshes = scene.meshes};
        for (std::uint32_t i = 0; i < scene.instances.size(); ++i) {
            if ((std::ranges::count(list, i) > 0) == listed) part.instances.push_back(scene.instances[i]);
        }
        return part;
    }

    static constexpr glm::vec3 head{0.03F, 1.6F, 0.03F};
    Demo demo = GetParam().make();
    const Scene& scene = demo.scene;
};

INSTANTIATE_TEST_SUITE_P(Demo, DemoPlace,
                         testing::Values(DemoCase{"Pavilion", pavilion_demo, 60'000},
                                         DemoCase{"Observatory", observatory_demo, 35'000}),
                         testing::PrintToStringParamName());

TEST_P(DemoPlace, IsSoundAndLightEnoughForSoftwareRendering) {
    std::size_t triangles = 0;
    for (const Instance& instance : scene.instances) triangles += scene.meshes.at(instance.mesh).indices.size() / 3;
    EXPECT_LE(triangles, GetParam().max_triangles);

    for (std::size_t i = 0; i < scene.meshes.size(); ++i) {
        EXPECT_TRUE(is_sound(scene.meshes[i])) << "mesh " << i;
        const Material& material = scene.materials.at(scene.meshes[i].material);
        EXPECT_LT(material.base_color_map.value_or(TextureMap{}).image, scene.images.size());
    }

    std::size_t bytes = 0;
    for (const vergence::Pixels& image : scene.images) {
        EXPECT_EQ(image.rgba.size(), std::size_t{4} * image.size.width * image.size.height);
        bytes += image.rgba.size();
    }
    EXPECT_LE(bytes, 2'000'000U);
}

TEST_P(DemoPlace, TheUserStandsOnAFloorWithRoomAndAWorldAllRound) {
    EXPECT_NEAR(distance_to_surface(scene, head, -y_axis), head.y, 1e-4F);
    for (const glm::vec3 direction : {x_axis, -x_axis, y_axis, z_axis, -z_axis, glm::vec3(0.8F, -0.1F, -0.59F)}) {
        const float distance = distance_to_surface(scene, head, direction);
        EXPECT_GT(distance, 1.5F);
        EXPECT_LT(distance, 405.0F);
    }
}

TEST_P(DemoPlace, OnlyWhatIsNearIsSolidAndTheDoorIsBehind) {
    EXPECT_TRUE(std::ranges::is_sorted(demo.not_solid));
    const Scene solid = filtered(demo.not_solid, false);
    EXPECT_LT(glm::length(solid.bounds().size()), 30.0F);
    EXPECT_NEAR(distance_to_surface(solid, head, -y_axis), head.y, 1e-4F);

    const float to_door = distance_to_surface(filtered(demo.door, true), head, z_axis);
    EXPECT_LT(to_door, 4.0F);
    EXPECT_EQ(distance_to_surface(solid, head, z_axis), to_door);
}

TEST_P(DemoPlace, LooseThingsAreBallsThatLieApartOnTheTable) {
    EXPECT_GE(demo.loose_things.size(), 3U);
    for (const auto& [index, radius] : demo.loose_things) {
        const Instance& ball = scene.instances.at(index);
        const glm::vec3 centre(ball.transform[3]);
        EXPECT_EQ(glm::mat3(ball.transform), glm::mat3(1.0F));
        EXPECT_EQ(std::ranges::count(scene.instances, ball.mesh, &Instance::mesh), 1) << "it has a reflection";
        for (const Vertex& vertex : scene.meshes[ball.mesh].vertices)
            EXPECT_NEAR(length(vertex.position), radius, 1e-5F);
        EXPECT_LT(distance_to_surface(scene, centre, -y_axis), 3.0F * radius);
        for (const Demo::LooseThing& other : demo.loose_things) {
            const float apart = glm::distance(centre, glm::vec3(scene.instances.at(other.instance).transform[3]));
            EXPECT_TRUE(other.instance == index || apart > radius + other.radius - 1e-3F);
        }
    }
}

TEST_P(DemoPlace, TheLeverIsWithinReachAndItsLampBesideIt) {
    const Instance& lever = scene.instances.at(demo.lamp_switch.lever);
    const glm::vec3 pivot(lever.transform[3]);
    EXPECT_LT(std::hypot(pivot.x, pivot.z), 0.9F);
    EXPECT_NEAR(scene.meshes[lever.mesh].bounds.min.y, 0.0F, 1e-5F);
    EXPECT_NEAR(scene.meshes[lever.mesh].bounds.max.y, Demo::Switch::length, 0.02F);

    EXPECT_LT(glm::distance(filtered(demo.lamp_switch.glow, true).bounds().centre(), pivot), 0.7F);
    EXPECT_TRUE(std::ranges::includes(demo.not_solid, demo.lamp_switch.glow));
}

}  // namespace
}  // namespace viewer
