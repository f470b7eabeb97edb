#include <utility>

#include "base/try.hpp"
#include "graphics/pixel_conversion.hpp"
#include "graphics/upload.hpp"
#include "overlay/overlay_registry.hpp"

namespace vergence {

using namespace detail;

namespace {

Blend blend_of(AlphaKind alpha) { return alpha == AlphaKind::straight ? Blend::straight : Blend::premultiplied; }

}  // namespace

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
    std::uint64_t overruled = 0;
    VERGENCE_TRY(state_->registry->edit(*state_, [&](OverlayState& state) {
        state.waiting.overrule();
        overruled = state.waiting.overruled;
    }));
    return state_->registry->upload(*state_, pixels, blend_of(alpha), overruled);
}

Result<> Overlay::show(const PixelView& pixels, AlphaKind alpha) {
    OverlayRegistry& registry = *state_->registry;
    Pixels converted;
    VERGENCE_TRY(registry.edit(*state_, [&](OverlayState& state) { std::swap(converted, state.waiting.spare); }));
    VERGENCE_TRY(convert(pixels, registry.longest_side(), converted));
    const bool has_alpha = pixels.layout == PixelLayout::rgba || pixels.layout == PixelLayout::bgra;
    return registry.edit(*state_, [&](OverlayState& state) {
        state.waiting.spare = std::exchange(state.waiting.newest, std::move(converted));
        state.waiting.blend = has_alpha ? blend_of(alpha) : Blend::opaque;
        state.waiting.is_new = true;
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
        state.content.blend = blend_of(alpha);
        state.waiting.overrule();
        state.content.opacity.reset();
        ++state.content.picture_revision;
    });
}

void Overlay::hide() {
    Texture old;
    std::ignore = state_->registry->edit(*state_, [&](OverlayState& state) {
        state.content.picture.swap(old);
        state.waiting.overrule();
    });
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
    const auto [from, to] = part_for(placed.options, Eye::left);
    return glm::mix(from, to, uv) * glm::vec2(size.width, size.height);
}

bool Overlay::left_out() const { return state_->left_out; }

std::span<const MouseEvent> Overlay::mouse_events() const { return state_->mouse_events; }

Subscription Overlay::on_mouse(std::function<void(const MouseEvent&)> handler) {
    return state_->mouse_handlers.subscribe(std::move(handler));
}

}  // namespace vergence
