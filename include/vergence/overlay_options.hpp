#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include <vergence/device.hpp>
#include <vergence/pose.hpp>

namespace vergence {

enum class Anchor {
    room,       ///< Tracking space.
    world,      ///< Through the top scene layer's rig. Its lengths are metres of the world, so it scales with that.
    head,       ///< The compositor holds it in front of the eyes, with no lag.
    device,     ///< It is hidden while the device has no pose.
    dashboard,  ///< A tab of the system's dashboard, which places it and points at it. Where there is none, the room.
};

/// Premultiplied colour was multiplied in linear light, as a GPU blends it, and then encoded.
enum class AlphaKind { straight, premultiplied };

enum class OverlayEyes {
    both,
    left,
    right,
    side_by_side,  ///< The picture's left half is for the left eye, and its right half for the right.
    top_bottom,    ///< Its top half is for the left eye.
};

/// The last two surround the user, infinitely far away, with the picture's middle along the pose's -Z. Their pictures
/// are equirectangular. They have no size, and take no pointers.
enum class OverlayProjection { panel, sphere_180, sphere_360 };

/// When an overlay with mouse input shows a hand's laser.
enum class LaserMode {
    never,
    on_hit,
    always,  ///< A beam that misses is short. It helps the user find the overlay.
};

struct OverlayOptions {
    Anchor anchor = Anchor::room;
    Role device = Role::none;    ///< For `Anchor::device`.
    std::optional<Pose> pose{};  ///< In the anchor's space. Otherwise its origin; in the room, `Session::seat()`.
    float distance = 1.25F;      ///< Metres from that pose to the overlay's middle, along its own -Z.
    float width = 3.0F;          ///< Metres. The height follows from the picture.

    float alpha = 1.0F;
    glm::vec2 uv_offset{0.0F};  ///< The part of the picture that is shown. A negative scale flips it.
    glm::vec2 uv_scale{1.0F};
    OverlayEyes eyes = OverlayEyes::both;

    int sort_order = 0;       ///< Higher ones cover lower ones, whatever their distance; then later ones.
    bool above_fade = false;  ///< For menus: it shows over a fade, and is the last to go at the layer limit.

    bool curved = true;                  ///< Round the viewer, where the runtime has curved layers.
    glm::vec2 radius_range{1.0F, 2.0F};  ///< The radius is the viewer's distance, held within this,
    std::optional<float> radius{};       ///< or this. Either way it grows to keep the arc within 180°.
    bool antialias = true;               ///< Filters the picture down to the size at which it is seen.
    bool high_quality = true;            ///< Without it the overlay is flat and at half resolution.

    bool mouse_input = false;
    glm::vec2 mouse_scale{1.0F};
    LaserMode laser = LaserMode::on_hit;
    bool movable = false;  ///< A hand that points at it or touches it can grab it, which changes `pose`.
    bool modal = false;    ///< For menus, with `mouse_input`: it has both pads, and `Interaction` only holds things.

    /// Whether it keeps pointers from the overlays that it hides. Otherwise its opaque pixels do; and all of a
    /// `Texture` does, whose pixels are not known, unless it is fixed to the head.
    std::optional<bool> blocks_pointers{};

    OverlayProjection projection = OverlayProjection::panel;

    bool operator==(const OverlayOptions&) const = default;
};

}  // namespace vergence
