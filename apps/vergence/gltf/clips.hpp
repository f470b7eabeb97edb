#pragma once

#include <map>

#include "gltf/nodes.hpp"

namespace viewer::gltf {

/// The document's animations, and which nodes they change.
struct Clips {
    std::vector<Clip> clips;
    std::vector<NodeState> states;
    std::map<std::uint32_t, std::uint32_t> morphed_nodes;  ///< From a node whose weights change, into `states`.
    std::vector<bool> moves;                               ///< For each node: it or one above it is moved.
};

/// An animation that is at fault is left out, with a warning.
Clips read_clips(Json root, const NodeTree& tree, Buffers& buffers, Job& job);

/// Of a node's morph targets at rest.
std::vector<float> read_weights(Json node);

}  // namespace viewer::gltf
