#include <utility>

#include "base/try.hpp"
#include "graphics/upload.hpp"
#include "overlay/overlay_state.hpp"

namespace vergence {

using namespace detail;

const std::string& Overlay::key() const { return state_->key; }

OverlayOptions Overlay::options() const {
    const std::scoped_lock lock(state_->shared->mutex);
    return state_->options;
}

Result<> Overlay::set_options(const OverlayOptions& options) {
    VERGENCE_TRY(check(options));
    const std::scoped_lock lock(state_->shared->mutex);
    state_->options = options;
    return {};
}

Result<> Overlay::show(const Pixels& pixels, AlphaKind alpha) {
    VERGENCE_TRY(upload(*state_->shared->graphics, pixels, state_->uploaded));
    return show(state_->uploaded, alpha);
}

Result<> Overlay::show(Texture texture, AlphaKind alpha) {
    if (!texture || &texture->device() != state_->shared->graphics.get()) {
        return fail(ErrorCode::invalid_argument, "an overlay's image must be on the session's own graphics device");
    }
    const std::scoped_lock lock(state_->shared->mutex);
    std::swap(state_->picture, texture);
    state_->alpha_kind = alpha;
    ++state_->picture_revision;
    return {};
}

void Overlay::hide() {
    Texture old;
    const std::scoped_lock lock(state_->shared->mutex);
    std::swap(state_->picture, old);
}

Result<> Overlay::set_tab(std::string title, const Pixels& icon) {
    PanelLabel label{.key = state_->key, .title = std::move(title)};
    if (!icon.rgba.empty()) VERGENCE_TRY(upload(*state_->shared->graphics, icon, label.icon));
    std::shared_ptr<const PanelLabel> old;
    const std::scoped_lock lock(state_->shared->mutex);
    label.id = state_->label->id;
    old = std::exchange(state_->label, std::make_shared<const PanelLabel>(std::move(label)));
    return {};
}

std::optional<PanelShape> Overlay::shape() const {
    const std::scoped_lock lock(state_->shared->mutex);
    return state_->in_dashboard() ? std::nullopt : state_->shape();
}

std::optional<PanelHit> Overlay::hit(const Ray& ray) const {
    const std::scoped_lock lock(state_->shared->mutex);
    const Rig& rig = state_->shared->anchors.rig;
    const auto shape = state_->shape();
    const auto found = shape && !state_->in_dashboard() ? shape->hit(rig.to_tracking(ray)) : std::nullopt;
    if (!found) return std::nullopt;
    const Ray normal = rig.to_world(Ray{found->point, found->normal});
    return PanelHit{normal.origin, normal.direction, found->uv, found->distance * rig.world_per_metre()};
}

glm::vec2 Overlay::pixel_at(glm::vec2 uv) const {
    const std::scoped_lock lock(state_->shared->mutex);
    const OverlayOptions& options = state_->options;
    const Extent size = state_->picture ? state_->picture->spec().size : Extent{};
    if (options.eyes == OverlayEyes::side_by_side) uv.x /= 2;
    return (options.uv_offset + uv * options.uv_scale) * glm::vec2(size.width, size.height);
}

bool Overlay::left_out() const {
    const std::scoped_lock lock(state_->shared->mutex);
    return state_->left_out;
}

std::span<const MouseEvent> Overlay::mouse_events() const { return state_->mouse_events; }

Subscription Overlay::on_mouse(std::function<void(const MouseEvent&)> handler) {
    return state_->mouse_handlers.subscribe(std::move(handler));
}

}  // namespace vergence
