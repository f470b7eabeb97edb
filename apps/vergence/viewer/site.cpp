#include "viewer/site.hpp"

#include <utility>

#include "demo/solids.hpp"

namespace viewer {

Site survey_site(LoadedScene loaded, const std::optional<vergence::Pose>& entrance) {
    Site site{std::move(loaded)};
    const Scene& scene = site.loaded.scene;
    site.placement = entrance ? Placement{*entrance} : place_user(scene, site.caster);
    if (site.placement.is_model || !has_ground(scene)) {
        site.caster.reset();
    } else if (!site.caster) {
        site.caster.emplace(scene);
    }
    return site;
}

}  // namespace viewer
