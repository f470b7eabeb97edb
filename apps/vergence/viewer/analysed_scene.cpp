#include "viewer/analysed_scene.hpp"

#include <utility>

#include "demo/solids.hpp"

namespace viewer {

AnalysedScene analyse_scene(LoadedScene loaded, const std::optional<vergence::Pose>& start) {
    AnalysedScene analysed{std::move(loaded)};
    const Scene& scene = analysed.loaded.scene;
    analysed.placement = start ? RigPlacement{*start} : place_user(scene, analysed.caster);
    if (analysed.placement.is_model || !has_ground(scene)) {
        analysed.caster.reset();
    } else if (!analysed.caster) {
        analysed.caster.emplace(scene);
    }
    return analysed;
}

}  // namespace viewer
