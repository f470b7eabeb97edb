#include "ui/panel_mouse.hpp"

#include <cmath>

namespace vergence::detail {
namespace {

constexpr Seconds memory{0.5F};

/// In uv. A resting hand's tremor adds up to less.
constexpr float least_travel = 0.1F;

}  // namespace

bool PanelMouse::claims(const MouseEvent& event) const {
    using enum MouseEvent::Kind;
    const auto travel = [this](Pointer pointer) { return travels_[static_cast<std::size_t>(pointer)]; };
    if (event.kind == button_down || event.kind == MouseEvent::Kind::scroll || !uv_of(owner_)) return true;
    if (event.kind == enter) return event.pointer == last_worker_ || event.pointer == Pointer::desktop;
    return event.kind == move && travel(event.pointer) > least_travel + 2.0F * travel(owner_);
}

void PanelMouse::update(const Overlay& overlay, Seconds elapsed) {
    using enum MouseEvent::Kind;
    const glm::vec2 mouse_scale = overlay.options().mouse_scale;
    const bool was_down = down_;
    bool cancelled = false;
    scroll_ = 0.0F;
    for (float& travel : travels_) travel *= std::exp(-std::abs(elapsed / memory));

    for (const MouseEvent& event : overlay.mouse_events()) {
        std::optional<glm::vec2>& uv = uvs_[static_cast<std::size_t>(event.pointer)];
        if (event.kind == move && uv)
            travels_[static_cast<std::size_t>(event.pointer)] += glm::distance(*uv, event.position / mouse_scale);
        if (event.kind == enter || event.kind == move) uv = event.position / mouse_scale;
        if (event.kind == leave) uv.reset();
        if (event.kind == button_up && event.cancelled && event.pointer == owner_) cancelled = true;

        if (!was_down && !down_ && claims(event)) owner_ = event.pointer;
        if (event.pointer != owner_) continue;
        if (event.kind == button_down || event.scroll != 0.0F) last_worker_ = owner_;
        if (event.kind == button_down || event.kind == button_up) down_ = event.kind == button_down;
        scroll_ += event.scroll;
    }

    // A drag that runs off the edge holds its last place.
    if (const auto uv = uv_of(owner_); uv && !cancelled) {
        position_ = overlay.pixel_at(*uv);
    } else if (!down_) {
        position_.reset();
    }
}

void PanelMouse::let_go() {
    down_ = false;
    position_.reset();
}

}  // namespace vergence::detail
