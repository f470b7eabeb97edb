#include "runtime/openvr/layer_submitter.hpp"

#include <algorithm>
#include <utility>

namespace vergence::detail::openvr {
namespace {

bool covers_anything(const Layer& layer) {
    const auto* const projection = std::get_if<ProjectionLayer>(&layer);
    return projection != nullptr && projection->plain != glm::vec4(0.0F);
}

}  // namespace

LayerSubmitter::LayerSubmitter(const Client& client, OverlayMaker maker, Graphics graphics, Extent eye_size,
                               bool has_scene)
    : compositor_(*client.compositor),
      maker_(std::move(maker)),
      has_scene_(has_scene),
      eye_submitter_(compositor_, maker_, std::move(graphics), eye_size) {
    if (!has_scene) return;
    compositor_.SetTrackingSpace(vr::TrackingUniverseStanding);
    // Otherwise `WaitGetPoses` may use the queue, and the program's other threads would be locked out for the wait.
    if (maker_.textures.has_explicit_timing())
        compositor_.SetExplicitTimingMode(vr::VRCompositorTimingMode_Explicit_ApplicationPerformsPostPresentHandoff);
}

void LayerSubmitter::begin_scene() const {
    if (!maker_.textures.has_explicit_timing()) return;
    const GraphicsGuard guard(&maker_.textures.graphics());
    compositor_.SubmitExplicitTimingData();  // If it fails, only SteamVR's own measurements suffer.
}

void LayerSubmitter::end_scene() const {
    const GraphicsGuard guard(&maker_.textures.graphics());
    compositor_.PostPresentHandoff();
}

void LayerSubmitter::share_out(std::span<const Layer> layers) {
    std::size_t covered = layers.size();
    while (covered > 0 && !covers_anything(layers[covered - 1])) --covered;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const auto* const panel = std::get_if<PanelLayer>(&layers[i]);
        if (panel != nullptr && (i >= covered || panel->in_dashboard)) {
            above_.push_back(panel);
        } else if (panel != nullptr || covers_anything(layers[i])) {
            below_.push_back(layers[i]);
        }
    }
}

Result<> LayerSubmitter::show(std::span<const Layer> layers, const std::optional<Viewer>& viewer,
                              const Pose& to_steam) {
    share_out(layers);
    const Result<> panels = panels_.show(above_, to_steam);

    Result<> scene;
    if (!has_scene_) {
        scene = viewer ? eye_submitter_.lay_over(below_, *viewer, to_steam) : Result<>{};
    } else if (viewer && !layers.empty()) {
        const auto* const top = below_.empty() ? nullptr : &std::get<ProjectionLayer>(below_.back());
        scene = eye_submitter_.set_sky(top != nullptr ? top->sky : nullptr).and_then([&] {
            return eye_submitter_.submit(below_, *viewer, to_steam,
                                         std::ranges::all_of(above_, &PanelLayer::in_dashboard));
        });
    }
    below_.clear();
    above_.clear();
    return scene ? panels : scene;
}

}  // namespace vergence::detail::openvr
