#include "gltf/nodes.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "gltf/limits.hpp"

namespace viewer::gltf {
namespace {

glm::dmat4 affine(const glm::dmat4& matrix) { return glm::dmat4(glm::dmat4x3(matrix)); }

glm::dmat4 to_parent(Json node) {
    if (!node["matrix"]) return read_state(node).to_parent();
    glm::dmat4 matrix(1.0);
    node["matrix"].read_numbers(std::span(&matrix[0][0], 16));
    return affine(matrix);
}

Json instancing_of(Json node) { return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]; }

/// Walks down from the roots. A node belongs to the parent that reaches it first.
class TreeReader {
public:
    explicit TreeReader(Json root)
        : scene_(root["scene"] ? root["scene"].follow("scenes") : root["scenes"].item(0)),
          tree_{root["nodes"], std::vector<Node>(root["nodes"].size()), std::vector<bool>(root["nodes"].size())},
          reached_(tree_.shown) {}

    NodeTree read(Job& job) && {
        std::vector<bool> is_child(reached_.size());
        for (std::uint32_t node = 0; node < reached_.size(); ++node) {
            excuse(node, [&] {
                for (const Json& child : tree_.descriptions.item(node)["children"].items())
                    is_child[child.index_into("nodes")] = true;
            });
        }
        for (const Json& reference : scene_["nodes"].items()) tree_.shown[reference.index_into("nodes")] = true;
        for (const Json& reference : scene_["nodes"].items()) {
            if (!is_child[reference.integer()]) walk(reference.integer());
        }
        // Then the other scenes' roots, and last what only a cycle leads to.
        for (const bool children_too : {false, true}) {
            for (std::uint32_t node = 0; node < reached_.size(); ++node) {
                if (children_too || !is_child[node]) walk(node);
            }
        }
        judge_faults(job);
        return std::move(tree_);
    }

private:
    /// Runs `step`, and keeps a refusal until it is known whether `node` draws anything.
    void excuse(std::uint32_t node, const auto& step) {
        try {
            step();
        } catch (const Refusal& refusal) {
            if (faults_.size() == limits::warnings) throw;  // Each takes a search of the document.
            faults_.emplace_back(node, refusal.what());
        }
    }

    void walk(std::uint32_t root) {
        if (reached_[root]) return;
        reached_[root] = true;
        for (pending_ = {{root, false}}; !pending_.empty();) {
            const auto [node, hidden] = pending_.back();
            pending_.pop_back();
            tree_.parents_first.push_back(node);
            excuse(node, [this, node = node, hidden = hidden] { visit(node, hidden); });
        }
    }

    void visit(std::uint32_t index, bool hidden) {
        const Json description = tree_.descriptions.item(index);
        Node& node = tree_.nodes[index];
        hidden |= !description["extensions"]["KHR_node_visibility"]["visible"].flag(true);
        const bool shown = !hidden && (tree_.shown[index] || !scene_ || (node.parent && tree_.shown[*node.parent]));
        tree_.shown[index] = shown;

        for (const Json& reference : description["children"].items()) {
            const std::uint32_t child = reference.index_into("nodes");
            if (!reached_[child]) {
                reached_[child] = true;
                tree_.nodes[child].parent = index;
                pending_.emplace_back(child, hidden);
            } else {
                // A link from outside the scene takes nothing from what is drawn.
                excuse(shown ? child : index, [&] {
                    reference.follow("nodes").refuse("has two parents: the nodes form a cycle or share a child");
                });
            }
        }
        node.to_parent = to_parent(description);
        node.to_world = node.parent ? tree_.nodes[*node.parent].to_world * node.to_parent : node.to_parent;
    }

    void judge_faults(Job& job) const {
        if (faults_.empty()) return;
        std::vector<bool> draws(reached_.size());
        for (const std::uint32_t node : tree_.parents_first | std::views::reverse) {
            if (tree_.shown[node] && tree_.descriptions.item(node)["mesh"]) draws[node] = true;
            if (const auto parent = tree_.nodes[node].parent; parent && draws[node]) draws[*parent] = true;
        }
        const bool draws_nothing = std::ranges::count(draws, true) == 0;
        for (const auto& [node, cause] : faults_) {
            if (draws[node] || draws_nothing) throw Refusal(cause);
            job.warn(cause + "; that is ignored, as the node draws nothing");
        }
    }

    Json scene_;
    NodeTree tree_;
    std::vector<bool> reached_;
    std::vector<std::pair<std::uint32_t, bool>> pending_;  ///< A node, and whether one above it is hidden.
    std::vector<std::pair<std::uint32_t, std::string>> faults_;
};

}  // namespace

NodeTree read_nodes(Json root, Job& job) {
    limits::nodes.check(root["nodes"].size());
    return TreeReader(root).read(job);
}

NodeState read_state(Json node) {
    const NodeState rest;
    return {.translation = node["translation"].vector(rest.translation),
            .rotation = node["rotation"].vector(rest.rotation),
            .scale = node["scale"].vector(rest.scale)};
}

Skin read_skin(Json skin, const NodeTree& tree, Buffers& buffers, Job& job) {
    Skin result;
    for (const Json& joint : skin.required("joints").items()) result.joints.push_back(joint.index_into("nodes"));
    if (result.joints.empty()) skin.refuse("has no joints");
    result.inverse_binds.assign(result.joints.size(), glm::dmat4(1.0));
    if (const Json reference = skin["inverseBindMatrices"]) {
        const Accessor inverses = read_accessor(reference, buffers, job);
        if (inverses.width != 16 || inverses.count < result.joints.size())
            reference.refuse("should have a MAT4 a joint");
        for (std::size_t i = 0; i < result.joints.size(); ++i) result.inverse_binds[i] = affine(inverses.matrix(i));
    }
    if (const glm::dvec3 place = tree.nodes[result.joints.front()].to_world[3];
        glm::length(place) > limits::near_origin)
        result.anchor = place;
    return result;
}

std::uint64_t count_copies(Json node) {
    const Json attributes = instancing_of(node);
    const std::vector<std::string_view> names = attributes.keys();
    return names.empty() ? 1 : attributes.required(names.front()).follow("accessors").required("count").integer();
}

std::vector<glm::dmat4> read_copies(Json node, Buffers& buffers, Job& job) {
    std::vector<glm::dmat4> copies(count_copies(node));
    const auto attribute = [&](std::string_view name) {
        const Json reference = instancing_of(node)[name];
        if (!reference) return Accessor{.width = 0};
        Accessor values = read_accessor(reference, buffers, job);
        if (values.count != copies.size()) reference.refuse("differs in count from the other attributes");
        return values;
    };
    const Accessor translations = attribute("TRANSLATION");
    const Accessor rotations = attribute("ROTATION");
    const Accessor scales = attribute("SCALE");
    for (std::size_t i = 0; i < copies.size(); ++i) {
        copies[i] = NodeState{.translation = glm::vec3(translations.vector(i)),
                              .rotation = rotations.vector(i, {0.0F, 0.0F, 0.0F, 1.0F}),
                              .scale = glm::vec3(scales.vector(i, glm::vec4(1.0F)))}
                        .to_parent();
    }
    return copies;
}

}  // namespace viewer::gltf
