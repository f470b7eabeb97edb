#pragma once

#include <memory>
#include <vector>

#include <vergence/scene_layer.hpp>

#include "runtime/runtime.hpp"

namespace vergence::detail {

/// All that decides which images a scene layer has.
struct TargetSpec {
    ImageSpec color;  ///< With the samples that are drawn; what is shown has one.
    DepthTarget depth = DepthTarget::none;
    PixelFormat depth_format = PixelFormat::depth32_float;
    bool is_shown = true;       ///< Otherwise its colour is only read, and never given to the runtime.
    bool submits_depth = true;  ///< Otherwise `DepthTarget::submitted` gives an image that goes nowhere.

    bool operator==(const TargetSpec&) const = default;
};

/// The images of one scene layer, at one size. If the runtime has no swapchain of their kind, the program draws into
/// images of our own, and each eye is copied to a plain one.
class StereoTargets {
public:
    static Result<StereoTargets> create(Runtime& runtime, GraphicsDevice& graphics, const TargetSpec& spec);

    const TargetSpec& spec() const { return spec_; }

    Result<> acquire();
    Result<> release();

    /// Once the program has drawn, and before the pictures are read. Doing it again costs nothing.
    Result<> resolve();

    /// Before the program draws: puts the depth target, if there is one, at its far end.
    Result<> clear_depth(DepthTest test);

    /// After it has drawn and before `resolve`: adds to its picture, tested against its depth if it has any.
    Result<> draw_over(Eye eye, DepthTest test, std::span<Draw> draws);

    /// In place of the program's drawing: stretches a picture over the viewport.
    Result<> fill(Eye eye, Extent viewport, GpuImage& source, Blend blend);

    /// These four are of the acquired images.
    RenderTarget target(Eye eye, Extent viewport) const;
    GpuImage& picture(Eye eye) const { return *surface(eye).color; }
    ProjectionView view(Eye eye, const EyeLayout& layout) const;  ///< With no pose yet.
    std::optional<SubImage> submitted_depth(Eye eye, const Rect& part) const;

    std::uint32_t layer(Eye eye) const { return eye == Eye::left ? 0 : spec_.color.layers - 1; }

private:
    /// One eye's images, or both eyes' if they are arrays.
    struct Surface {
        std::unique_ptr<Swapchain> color_chain;
        std::unique_ptr<Swapchain> depth_chain;
        Texture own_color;
        Texture own_depth;
        Texture msaa_color;
        Texture msaa_depth;
        Texture spare_color;  ///< These two are made when `draw_over` first needs them.
        Texture spare_depth;
        GpuImage* color = nullptr;
        GpuImage* depth = nullptr;
    };

    static Result<Surface> create_surface(Runtime& runtime, GraphicsDevice& graphics, const TargetSpec& spec,
                                          bool is_copied);
    Result<> copy_out(Eye eye);
    Result<> draw_over_resolved(Eye eye, Pass pass, std::span<Draw> draws);
    Surface& surface(Eye eye) { return eye == Eye::left ? surfaces_.front() : surfaces_.back(); }
    const Surface& surface(Eye eye) const { return eye == Eye::left ? surfaces_.front() : surfaces_.back(); }
    Attachments shown(Eye eye) const;
    Attachments drawn(Eye eye) const;

    GraphicsDevice* graphics_ = nullptr;
    TargetSpec spec_;
    std::vector<Surface> surfaces_;
    PerEye<std::unique_ptr<Swapchain>> copies_;  ///< Null unless the eyes are copied.
    PerEye<std::uint32_t> framebuffers_{};
    bool unresolved_ = false;
};

}  // namespace vergence::detail
