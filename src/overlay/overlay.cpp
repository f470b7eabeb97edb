#include <utility>

#include "base/try.hpp"
#include "graphics/upload.hpp"
#include "overlay/overlay_registry.hpp"

namespace vergence {

using namespace detail;

Overlay::Overlay(std::shared_ptr<OverlayState> state) : state_(std::move(state)) {
    if (state_) return;
    state_ = std::make_shared<OverlayState>();
    state_->registry = std::make_shared<OverlayRegistry>(nullptr);
    state_->registry->close();
}

const std::string& Overlay::key() const { return state_->key; }

OverlayOptions Overlay::options() const { return state_->registry->place(state_).options; }

Result<> Overlay::set_options(const OverlayOptions& options) {
    VERGENCE_TRY(check(options));
    return state_->registry->edit(*state_, [&](OverlayState& state) { state.content.options = options; });
}

Result<> Overlay::show(const Pixels& pixels, AlphaKind alpha) {
    OverlayRegistry& registry = *state_->registry;
    Graphics graphics;
    VERGENCE_TRY(store(registry.graphics(), graphics));
    Texture texture;
    VERGENCE_TRY(registry.edit(*state_, [&](OverlayState& state) { texture = state.uploaded; }));
    VERGENCE_TRY(upload(*graphics, pixels, texture));
    VERGENCE_TRY(show(texture, alpha));
    return registry.edit(*state_, [&, opacity = OpacityMap(pixels)](OverlayState& state) {
        state.uploaded.swap(texture);
        state.content.opacity = opacity;
    });
}

Result<> Overlay::show(Texture texture, AlphaKind alpha) {
    Graphics graphics;
    VERGENCE_TRY(store(state_->registry->graphics(), graphics));
    if (!texture || &texture->device() != graphics.get()) {
        return fail(ErrorCode::invalid_argument, "an overlay's image must be on the session's own graphics device");
    }
    return state_->registry->edit(*state_, [&](OverlayState& state) {
        state.content.picture.swap(texture);
        state.content.blend = alpha == AlphaKind::straight ? Blend::straight : Blend::premultiplied;
        state.content.opacity.reset();
        ++state.content.picture_revision;
    });
}

void Overlay::hide() {
    Texture old;
    std::ignore = state_->registry->edit(*state_, [&](OverlayState& state) { state.content.picture.swap(old); });
}

Result<> Overlay::set_tab(std::string title, const Pixels& icon) {
    Graphics graphics;
    VERGENCE_TRY(store(state_->registry->graphics(), graphics));
    const auto label = std::make_shared<PanelLabel>(PanelLabel{.key = state_->key, .title = std::move(title)});
    if (!icon.rgba.empty()) VERGENCE_TRY(upload(*graphics, icon, label->icon));
    std::shared_ptr<const PanelLabel> old;
    return state_->registry->edit(*state_, [&](OverlayState& state) {
        label->id = state.content.label->id;
        old = std::exchange(state.content.label, label);
    });
}

std::optional<PanelShape> Overlay::shape() const {
    const PlacedOverlay placed = state_->registry->place(state_);
    return placed.in_dashboard ? std::nullopt : placed.shape;
}

std::optional<PanelHit> Overlay::hit(const Ray& ray) const {
    const Rig rig = state_->registry->rig();
    const auto panel = shape();
    const auto found = panel ? panel->hit(rig.to_tracking(ray)) : std::nullopt;
    if (!found) return std::nullopt;
    const Ray normal = rig.to_world(Ray{found->point, found->normal});
    return PanelHit{normal.origin, normal.direction, found->uv, found->distance * rig.world_per_metre()};
}

glm::vec2 Overlay::pixel_at(glm::vec2 uv) const {
    const PlacedOverlay placed = state_->registry->place(state_);
    const Extent size = placed.picture ? placed.picture->spec().size : Extent{};
    if (placed.options.eyes == OverlayEyes::side_by_side) uv.x /= 2;
    return (placed.options.uv_offset + uv * placed.options.uv_scale) * glm::vec2(size.width, size.height);
}

bool Overlay::left_out() const { return state_->left_out; }

std::span<const MouseEvent> Overlay::mouse_events() const { return state_->mouse_events; }

Subscription Overlay::on_mouse(std::function<void(const MouseEvent&)> handler) {
    return state_->mouse_handlers.subscribe(std::move(handler));
}

}  // namespace vergence
