#pragma once

#include <vector>

#include "gltf/accessor.hpp"
#include "scene/animation.hpp"

namespace viewer::gltf {

/// All the document's nodes. Each list but `parents_first` is in the document's order.
struct NodeTree {
    Json descriptions;
    std::vector<Node> nodes;
    std::vector<bool> shown;  ///< It is visible and part of the scene that is to be shown.
    std::vector<std::uint32_t> parents_first;
};

/// A fault, such as a cycle or a second parent, is refused if it affects a mesh that is shown. Else it is a warning.
NodeTree read_nodes(Json root, Job& job);

/// With no weights.
NodeState read_state(Json node);

Skin read_skin(Json skin, const NodeTree& tree, Buffers& buffers, Job& job);

/// How many times a node shows its mesh: once, unless it has EXT_mesh_gpu_instancing.
std::uint64_t count_copies(Json node);

/// For each of those, from the mesh's space to the node's.
std::vector<glm::dmat4> read_copies(Json node, Buffers& buffers, Job& job);

}  // namespace viewer::gltf
