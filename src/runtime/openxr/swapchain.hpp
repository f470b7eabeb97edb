#pragma once

#include <memory>
#include <optional>

#include "graphics/layer.hpp"
#include "runtime/openxr/graphics_binding.hpp"

namespace vergence::detail::openxr {

class XrImageChain final : public Swapchain {
public:
    static Result<std::unique_ptr<Swapchain>> create(XrSession session, GraphicsDevice& graphics,
                                                     GraphicsBinding& binding, ImageSpec spec);

    XrImageChain(GraphicsDevice& graphics, const ImageSpec& spec) : graphics_(graphics), spec_(spec) {}
    ~XrImageChain() override;

    XrSwapchain handle() const { return handle_; }

    /// A part of its images, counted from the graphics API's own origin.
    Rect native(Rect part) const {
        if (graphics_.is_bottom_up()) part.y = spec_.size.height - part.y - part.size.height;
        return part;
    }

    const ImageSpec& spec() const override { return spec_; }
    Result<GpuImage*> acquire() override;
    Result<> release() override;

private:
    GraphicsDevice& graphics_;
    ImageSpec spec_;
    Owner<XrSwapchain, xrDestroySwapchain> handle_;
    std::vector<Texture> images_;
    std::optional<std::uint32_t> acquired_;
    bool waited_ = false;
};

}  // namespace vergence::detail::openxr
