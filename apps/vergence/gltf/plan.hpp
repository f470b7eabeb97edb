#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gltf/clips.hpp"
#include "gltf/primitive.hpp"

namespace viewer::gltf {

/// A glTF mesh in one pose. Nodes that agree on mesh, skin and weights share it.
struct PosedMesh {
    struct Part {
        Json primitive;
        PrimitiveSize size;
        bool skinned = false;  ///< It is then baked in world space.
    };

    Json skin;  ///< An index into `skins`, or absent.
    std::vector<MorphWeight> morphs;
    std::optional<std::uint32_t> state;  ///< If its weights are animated. `morphs` then has every target.
    std::vector<Part> parts;             ///< Those that draw something.
    std::uint64_t shapes = 0;
    std::vector<std::uint32_t> nodes;
};

/// What a scene will hold, found from its JSON alone.
struct Plan {
    std::vector<PosedMesh> posed_meshes;
    std::uint64_t instances = 0;
    std::uint64_t indices = 0;
};

/// Refuses a scene that would pass a limit, or has nothing to draw.
Plan make_plan(const NodeTree& tree, const Clips& clips);

}  // namespace viewer::gltf
