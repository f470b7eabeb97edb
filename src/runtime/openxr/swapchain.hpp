#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "graphics/layer.hpp"
#include "runtime/openxr/graphics_binding.hpp"

namespace vergence::detail::openxr {

/// A session's swapchains. OpenXR lets one be destroyed only when the GPU is done with it.
class SwapchainPool {
public:
    using Handle = Owner<XrSwapchain, xrDestroySwapchain>;

    explicit SwapchainPool(GraphicsDevice& graphics) : graphics_(graphics) {}

    GraphicsDevice& graphics() const { return graphics_; }

    void add(Handle handle) { in_use_.push_back(std::move(handle)); }
    void retire(XrSwapchain handle);

    /// Destroys the retired ones that the GPU is done with.
    void collect() { collect(false); }

    /// Waits for the GPU and destroys all. Image chains that are left then fail to acquire.
    void close();
    bool is_closed() const { return is_closed_; }

private:
    struct Retired {
        Handle handle;
        std::optional<Fence> fence;
    };

    void collect(bool wait);

    GraphicsDevice& graphics_;
    std::vector<Handle> in_use_;
    std::vector<Retired> retired_;
    bool is_closed_ = false;
};

class XrImageChain final : public Swapchain {
public:
    static Result<std::unique_ptr<Swapchain>> create(XrSession session, const Quirks& quirks, GraphicsBinding& binding,
                                                     const std::shared_ptr<SwapchainPool>& pool, ImageSpec spec);

    XrImageChain(std::shared_ptr<SwapchainPool> pool, XrSwapchain handle, const ImageSpec& spec, bool counts_from_top)
        : graphics_(pool->graphics()),
          pool_(std::move(pool)),
          handle_(handle),
          spec_(spec),
          counts_from_top_(counts_from_top) {}
    ~XrImageChain() override;

    XrSwapchain handle() const { return handle_; }

    /// A part of its images, as the runtime counts: it should be from the graphics API's own origin.
    Rect native(Rect part) const { return counts_from_top_ ? part : graphics_.other_origin(part, spec_.size); }

    const ImageSpec& spec() const override { return spec_; }
    Result<GpuImage*> acquire() override;
    Result<> release() override;

private:
    GraphicsDevice& graphics_;
    std::shared_ptr<SwapchainPool> pool_;
    XrSwapchain handle_;
    ImageSpec spec_;
    bool counts_from_top_;
    std::vector<Texture> images_;
    std::optional<std::uint32_t> acquired_;
    bool waited_ = false;
};

}  // namespace vergence::detail::openxr
