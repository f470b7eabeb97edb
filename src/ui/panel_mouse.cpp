#include "ui/panel_mouse.hpp"

namespace vergence::detail {

void PanelMouse::update(const Overlay& overlay) {
    using enum MouseEvent::Kind;
    const glm::vec2 mouse_scale = overlay.options().mouse_scale;
    const bool was_down = down_;
    bool cancelled = false;
    scroll_ = 0.0F;

    for (const MouseEvent& event : overlay.mouse_events()) {
        std::optional<glm::vec2>& uv = uvs_[static_cast<std::size_t>(event.pointer)];
        if (event.kind == enter || event.kind == move) uv = event.position / mouse_scale;
        if (event.kind == leave) uv.reset();
        if (event.kind == button_up && event.cancelled && event.pointer == owner_) cancelled = true;

        const bool claims = event.kind == enter || event.kind == button_down || !uv_of(owner_);
        if (claims && !was_down && !down_) owner_ = event.pointer;
        if (event.pointer != owner_) continue;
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
