#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <vergence/error.hpp>
#include <vergence/graphics.hpp>
#include <vergence/mouse_event.hpp>
#include <vergence/overlay_options.hpp>
#include <vergence/panel_shape.hpp>
#include <vergence/pixels.hpp>
#include <vergence/subscription.hpp>

namespace vergence {

namespace detail {
struct OverlayState;
}

/// A picture that the compositor shows as a layer of its own, so it is sampled once and stays sharp. This is a handle
/// from `Session::add_overlay`: the overlay lasts until its last copy is gone. A change shows in the next frame that
/// is submitted. It is hidden until it has a picture. Once its session has closed it is hidden for good, and calls
/// that can fail say so.
///
/// Any thread that can use the graphics device may change it. Mouse events belong to the session's thread.
class Overlay {
public:
    /// With null, it is as one whose session has closed.
    explicit Overlay(std::shared_ptr<detail::OverlayState> state);
    /// Moving one copies it, so that no handle is ever empty.
    Overlay(const Overlay&) = default;
    Overlay& operator=(const Overlay&) = default;
    ~Overlay() = default;

    const std::string& key() const;

    OverlayOptions options() const;

    /// What is not finite, and a size or scale of zero, is refused and changes nothing.
    [[nodiscard]] Result<> set_options(const OverlayOptions& options);

    /// The pixels are copied now.
    [[nodiscard]] Result<> show(const Pixels& pixels, AlphaKind alpha = AlphaKind::straight);

    /// For video. Any thread may call it, with no graphics context, and the memory is free again when it returns. The
    /// newest picture goes to the GPU when the next frame is submitted, and older ones are dropped.
    [[nodiscard]] Result<> show(const PixelView& pixels, AlphaKind alpha = AlphaKind::straight);

    /// The image needs sampled usage. It is read when the next frame is submitted, and again if the options change or
    /// the runtime restarts, so it is held until it is replaced. Show it again whenever you have drawn into it.
    [[nodiscard]] Result<> show(Texture texture, AlphaKind alpha = AlphaKind::straight);

    void hide();

    /// Its name and icon in the system's dashboard; at first the session's name, and none. The icon may be empty.
    [[nodiscard]] Result<> set_tab(std::string title, const Pixels& icon = {});

    /// In tracking space, exactly as this frame submits it. Absent while it is hidden or in the dashboard, and for a
    /// sphere.
    std::optional<PanelShape> shape() const;

    /// In the world, through the top scene layer's rig.
    std::optional<PanelHit> hit(const Ray& ray) const;

    /// Where in the picture a uv of the panel is, in pixels. For a stereo picture, in the left eye's half.
    glm::vec2 pixel_at(glm::vec2 uv) const;

    /// Whether the last frame had no room for it under the runtime's layer limit.
    bool left_out() const;

    /// This frame's, with `mouse_input` on. Handlers run inside `Session::next_frame`.
    std::span<const MouseEvent> mouse_events() const;
    Subscription on_mouse(std::function<void(const MouseEvent&)> handler);

private:
    std::shared_ptr<detail::OverlayState> state_;
};

}  // namespace vergence
