#include "gltf/plan.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "gltf/limits.hpp"

namespace viewer::gltf {
namespace {

/// Starting on a primitive or a morph target costs about as much as this many vertices do.
constexpr std::uint64_t overhead_in_vertices = 32;

/// A running total that may not pass its limit.
struct Tally {
    const Limit& limit;
    std::uint64_t total = 0;

    void add(std::uint64_t count) { limit.check(total += count); }
};

struct Totals {
    Tally vertices{limits::vertices};
    Tally indices{limits::indices};
    Tally deformations{limits::deformations};
    Tally animated_morphs{limits::animated_morphs};
    Tally instances{limits::instances};
    Tally shapes{limits::drawn_shapes};
};

PosedMesh plan_posed_mesh(Json node, std::optional<std::uint32_t> state, Totals& totals) {
    const Json mesh = node["mesh"].follow("meshes");
    PosedMesh posed{.skin = node["skin"], .state = state};
    const std::vector<float> weights = read_weights(node);
    for (std::uint32_t target = 0; target < weights.size(); ++target) {
        if (state || weights[target] != 0.0F) posed.morphs.push_back({target, weights[target]});
    }
    for (const Json& primitive : mesh["primitives"].items()) {
        const PrimitiveSize size = measure_primitive(primitive);
        const std::uint32_t joint_sets = posed.skin ? count_joint_sets(primitive) : 0;
        const std::uint64_t vertices = std::max(size.vertices, overhead_in_vertices);
        totals.vertices.add(vertices);
        totals.indices.add(size.indices);
        totals.deformations.add(vertices * (posed.morphs.size() + joint_sets));
        if (state) totals.animated_morphs.add(vertices * posed.morphs.size());
        if (size.shapes == 0) continue;
        posed.parts.push_back({primitive, size, joint_sets > 0});
        posed.shapes += size.shapes;
    }
    return posed;
}

}  // namespace

Plan make_plan(const NodeTree& tree, const Clips& clips) {
    Plan plan;
    Totals totals;
    using MeshSkinWeights = std::tuple<std::uint32_t, std::int64_t, std::vector<float>, std::optional<std::uint32_t>>;
    std::map<MeshSkinWeights, std::size_t> known;
    for (std::uint32_t index = 0; index < tree.nodes.size(); ++index) {
        const Json node = tree.descriptions.item(index);
        if (!tree.shown[index] || !node["mesh"]) continue;
        const std::uint64_t copies = count_copies(node);
        if (copies == 0) continue;

        const std::int64_t skin = node["skin"] ? std::int64_t{node["skin"].index_into("skins")} : -1;
        const auto morphed = clips.morphed_nodes.find(index);
        const auto state = morphed == clips.morphed_nodes.end() ? std::nullopt : std::optional(morphed->second);
        const auto own_weights = node["weights"] ? read_weights(node) : std::vector<float>();
        const auto [entry, is_new] =
            known.try_emplace({node["mesh"].integer(), skin, own_weights, state}, plan.posed_meshes.size());
        if (is_new) plan.posed_meshes.push_back(plan_posed_mesh(node, state, totals));

        PosedMesh& posed = plan.posed_meshes[entry->second];
        if (posed.parts.empty()) continue;
        totals.instances.add(copies * posed.parts.size());
        totals.shapes.add(copies * posed.shapes);
        posed.nodes.push_back(index);
    }
    plan.instances = totals.instances.total;
    plan.indices = totals.indices.total;
    if (plan.instances == 0) throw Refusal("there is nothing to draw: no node of the scene has a mesh with any shape");
    return plan;
}

}  // namespace viewer::gltf
