#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <vergence/error.hpp>
#include <vergence/frustum.hpp>
#include <vergence/panel_shape.hpp>

#include "graphics/graphics_device.hpp"

namespace vergence::detail {

/// Images that the program draws into and the runtime shows, in turn. A layer shows the last one released.
class Swapchain {
public:
    virtual ~Swapchain() = default;

    /// The format can differ from the one asked for, in channel order or depth precision.
    virtual const ImageSpec& spec() const = 0;

    /// Waits until the image can be drawn into. Until it is released, asking again gives the same one.
    virtual Result<GpuImage*> acquire() = 0;

    /// Does nothing if no image is acquired.
    virtual Result<> release() = 0;
};

struct SubImage {
    Swapchain* swapchain = nullptr;
    std::uint32_t layer = 0;
    Rect rect;
};

struct ProjectionView {
    Pose pose;  ///< In standing space, as it was rendered.
    Frustum frustum;
    SubImage color;
    std::optional<SubImage> depth;
};

/// What surrounds the user while a scene loads.
struct Sky {
    glm::vec3 color{0.0F};       ///< Linear. It shows where there are no faces.
    std::vector<Texture> faces;  ///< None, a panorama, or front, back, left, right, top and bottom.
};

struct ProjectionLayer {
    PerEye<ProjectionView> views;
    DepthRange depth_range;  ///< Metres.
    Blend blend = Blend::opaque;

    // What the pictures show, for a compositor that can draw that by itself.
    std::optional<glm::vec4> plain;  ///< Nothing but this colour: linear and premultiplied.
    std::shared_ptr<const Sky> sky;  ///< This, all round and opaque.
};

/// Which overlay a panel is, for runtimes that keep them from frame to frame. Any change makes a new one of these.
struct PanelLabel {
    std::uint64_t id = 0;  ///< Stays with the overlay, and is never used again.
    std::string key;
    std::string title;  ///< May be empty.
    Texture icon;       ///< May be null.
};

/// A flat or curved picture, with premultiplied alpha.
struct PanelLayer {
    SubImage image;
    PanelShape shape;  ///< In standing space, or in the head's if it is locked to that.
    bool head_locked = false;
    std::optional<Eye> only_eye;
    std::shared_ptr<const PanelLabel> label;  ///< A side-by-side picture's halves share it, and come left first.
    bool in_dashboard = false;                ///< Only where the runtime has one. Then only the shape's size counts.
};

/// What a compositor shows. Later layers cover earlier ones, whatever their distance.
using Layer = std::variant<ProjectionLayer, PanelLayer>;

}  // namespace vergence::detail
