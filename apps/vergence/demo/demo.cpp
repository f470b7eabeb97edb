#include "demo/demo.hpp"

#include <algorithm>
#include <map>

#include "demo/parts.hpp"

namespace viewer {
namespace {

/// Notes that the instances from `first` on are only to be looked at.
void mark_not_solid(Demo& demo, std::size_t first) {
    for (auto i = static_cast<std::uint32_t>(first); i < demo.scene.instances.size(); ++i) demo.not_solid.push_back(i);
}

/// Things that move come last, so that the landscape does not mirror them.
Demo assemble(const UnbakedScene& model, void (*add_surroundings)(Scene&)) {
    Demo demo = bake(model);
    const std::size_t baked = demo.scene.instances.size();
    add_surroundings(demo.scene);
    mark_not_solid(demo, baked);
    add_moving_parts(demo, model);
    return demo;
}

/// The instances that neither move nor hide, less those in `except`.
std::vector<std::uint32_t> fixed_instances(const Demo& demo, std::vector<std::uint32_t> except = {}) {
    except.insert(except.end(), demo.lamp_switch.glow.begin(), demo.lamp_switch.glow.end());
    except.push_back(demo.lamp_switch.lever);
    for (const Demo::LooseThing& thing : demo.loose_things) except.push_back(thing.instance);
    std::vector<std::uint32_t> fixed;
    for (std::uint32_t i = 0; i < demo.scene.instances.size(); ++i) {
        if (std::ranges::find(except, i) == except.end()) fixed.push_back(i);
    }
    return fixed;
}

}  // namespace

Demo pavilion_demo() {
    UnbakedScene model;
    add_pavilion(model);
    add_furnishings(model);
    add_plants(model);
    return assemble(model, add_landscape);
}

Demo observatory_demo() {
    UnbakedScene model{.lighting = dusk()};
    add_observatory(model);
    return assemble(model, add_dusk_sky);
}

Scene part_of(const Scene& scene, const std::vector<std::uint32_t>& instances) {
    Scene part;
    std::map<std::uint32_t, std::uint32_t> copies;  // Of meshes, which reflections share.
    for (const std::uint32_t index : instances) {
        const Instance& instance = scene.instances[index];
        const auto [copy, is_new] = copies.emplace(instance.mesh, static_cast<std::uint32_t>(part.meshes.size()));
        part.instances.push_back({copy->second, instance.transform});
        if (!is_new) continue;
        Mesh& mesh = part.meshes.emplace_back(scene.meshes[instance.mesh]);
        part.materials.push_back(scene.materials[mesh.material]);
        mesh.material = copy->second;
    }
    return part;
}

Scene scenery_of(const Demo& demo) {
    Scene scenery = part_of(demo.scene, fixed_instances(demo));
    scenery.images = demo.scene.images;
    return scenery;
}

Scene solids_of(const Demo& demo) {
    std::vector<std::uint32_t> solid = fixed_instances(demo, demo.not_solid);
    std::ranges::stable_partition(solid, [&](std::uint32_t i) { return std::ranges::count(demo.door, i) == 0; });
    return part_of(demo.scene, solid);
}

}  // namespace viewer
