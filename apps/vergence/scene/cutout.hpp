#pragma once

#include <memory>
#include <vector>

#include "scene/scene.hpp"

namespace viewer {

/// Where a mesh's alpha leaves nothing to be seen.
class Cutout {
public:
    /// The alpha of each of a scene's images, once a cutout has needed it.
    using Alphas = std::vector<std::shared_ptr<const std::vector<std::uint8_t>>>;

    /// The mesh's material is not opaque.
    Cutout(const Scene& scene, const Mesh& mesh, Alphas& alphas);

    /// At the point that has these weights between three vertices.
    bool is_clear(glm::uvec3 corners, glm::vec3 weights) const;

private:
    std::vector<glm::vec3> vertices_;  ///< u, v, and the alpha without the map's.
    float cutoff_;
    Sampler sampler_;
    vergence::Extent size_;
    Alphas::value_type alpha_;  ///< Null without a map.
};

}  // namespace viewer
