#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "graphics/layer.hpp"
#include "runtime/openxr/graphics_binding.hpp"

namespace vergence::detail::openxr {

/// Swapchains that are no longer wanted. OpenXR lets one be destroyed only when the GPU is done with it.
class RetiredSwapchains {
public:
    void add(Owner<XrSwapchain, xrDestroySwapchain> handle) { all_.push_back({std::move(handle)}); }

    /// Destroys those that the GPU is done with, or waits for it and destroys all.
    void collect(GraphicsDevice& graphics, bool wait);

private:
    struct Retired {
        Owner<XrSwapchain, xrDestroySwapchain> handle;
        std::optional<Fence> fence;
    };

    std::vector<Retired> all_;
};

class XrImageChain final : public Swapchain {
public:
    static Result<std::unique_ptr<Swapchain>> create(XrSession session, GraphicsDevice& graphics,
                                                     GraphicsBinding& binding, RetiredSwapchains& retired,
                                                     ImageSpec spec);

    XrImageChain(GraphicsDevice& graphics, RetiredSwapchains& retired, const ImageSpec& spec)
        : graphics_(graphics), retired_(retired), spec_(spec) {}
    ~XrImageChain() override;

    XrSwapchain handle() const { return handle_; }

    /// A part of its images, counted from the graphics API's own origin.
    Rect native(Rect part) const { return graphics_.other_origin(part, spec_.size); }

    const ImageSpec& spec() const override { return spec_; }
    Result<GpuImage*> acquire() override;
    Result<> release() override;

private:
    GraphicsDevice& graphics_;
    RetiredSwapchains& retired_;
    ImageSpec spec_;
    Owner<XrSwapchain, xrDestroySwapchain> handle_;
    std::vector<Texture> images_;
    std::optional<std::uint32_t> acquired_;
    bool waited_ = false;
};

}  // namespace vergence::detail::openxr
