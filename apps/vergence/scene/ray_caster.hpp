#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <glm/mat3x3.hpp>

#include <vergence/pose.hpp>

#include "scene/box_tree.hpp"
#include "scene/cutout.hpp"

namespace viewer {

struct RayHit {
    glm::vec3 point{0.0F};
    glm::vec3 normal{0.0F};  ///< The triangle's own, of unit length, on the side that the ray came from.
    float distance = 0.0F;
    std::uint32_t instance = 0;  ///< Into `Scene::instances`.
    bool front = true;           ///< The ray met the triangle's front face.
};

/// Casts rays at a scene's triangles, from either side; lines, points and cut-away parts are never hit. It has one tree
/// for each mesh and one over the instances, so copies cost little. It keeps no reference to the scene.
class RayCaster {
public:
    explicit RayCaster(const Scene& scene);

    /// The nearest hit. It allocates nothing, and any number of threads may call it at once.
    std::optional<RayHit> cast(const vergence::Ray& ray, float reach = std::numeric_limits<float>::max()) const;

    /// The same, in bounded time: where a great many triangles lie in one spot, no tree can spare a ray from testing
    /// them all. Each test lowers `budget`, and once that is 0 nothing is hit.
    std::optional<RayHit> cast(const vergence::Ray& ray, float reach, std::uint64_t& budget) const;

private:
    /// All of a mesh that a ray needs.
    struct Surface {
        explicit Surface(const Mesh& mesh);
        std::array<glm::vec3, 3> triangle(std::size_t number) const;

        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> indices;
        std::optional<Cutout> cutout;
        BoxTree tree;
    };

    struct Target {
        std::uint32_t instance = 0;
        std::uint32_t surface = 0;
        glm::vec3 origin{0.0F};
        glm::mat3 to_mesh{1.0F};  ///< For directions, and for points relative to `origin`.
    };

    std::vector<Surface> surfaces_;
    std::vector<Target> targets_;
    BoxTree target_tree_;
};

}  // namespace viewer
