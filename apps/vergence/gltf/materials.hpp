#pragma once

#include <cstdint>
#include <vector>

#include "gltf/job.hpp"
#include "gltf/json.hpp"
#include "scene/scene.hpp"

namespace viewer::gltf {

struct ParsedMaterial {
    Material material;                   ///< Its maps still index the document's `images`.
    std::vector<std::uint32_t> uv_sets;  ///< The n of each TEXCOORD_n that belongs in `uv0` and `uv1`.
    std::optional<glm::vec4> specular;   ///< If it is yet to go through a `GlossyConverter`.
    bool has_specular_map = false;
};

/// An absent `description` gives glTF's default material.
ParsedMaterial read_material(Json description, Job& job);

}  // namespace viewer::gltf
