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
    Tally instances{limits::instances};
    Tally shapes{limits::drawn_shapes};
};

std::vector<float> read_weights(Json list) {
    limits::morph_weights.check(list.size());
    std::vector<float> weights(list.size());
    list.read_numbers(weights);
    return weights;
}

PosedMesh plan_posed_mesh(Json node, Totals& totals) {
    const Json mesh = node["mesh"].follow("meshes");
    PosedMesh posed{.skin = node["skin"]};
    const std::vector<float> weights = read_weights(node["weights"] ? node["weights"] : mesh["weights"]);
    for (std::uint32_t target = 0; target < weights.size(); ++target) {
        if (weights[target] != 0.0F) posed.morphs.push_back({target, weights[target]});
    }
    for (const Json& primitive : mesh["primitives"].items()) {
        const PrimitiveSize size = measure_primitive(primitive);
        const std::uint32_t joint_sets = posed.skin ? count_joint_sets(primitive) : 0;
        const std::uint64_t vertices = std::max(size.vertices, overhead_in_vertices);
        totals.vertices.add(vertices);
        totals.indices.add(size.indices);
        totals.deformations.add(vertices * (posed.morphs.size() + joint_sets));
        if (size.shapes == 0) continue;
        posed.parts.push_back({primitive, size, joint_sets > 0});
        posed.shapes += size.shapes;
    }
    return posed;
}

}  // namespace

Plan make_plan(const std::vector<Node>& nodes) {
    Plan plan;
    Totals totals;
    using MeshSkinWeights = std::tuple<std::uint32_t, std::int64_t, std::vector<float>>;
    std::map<MeshSkinWeights, std::size_t> known;
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        const Json node = nodes[index].description;
        if (!nodes[index].shown || !node["mesh"]) continue;
        const std::uint64_t copies = count_copies(node);
        if (copies == 0) continue;

        const std::int64_t skin = node["skin"] ? std::int64_t{node["skin"].index_into("skins")} : -1;
        const auto [entry, is_new] =
            known.try_emplace({node["mesh"].integer(), skin, read_weights(node["weights"])}, plan.posed_meshes.size());
        if (is_new) plan.posed_meshes.push_back(plan_posed_mesh(node, totals));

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
