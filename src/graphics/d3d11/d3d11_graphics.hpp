#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include <d3d11_4.h>

#include "graphics/d3d11/depth_resolver.hpp"
#include "graphics/d3d11/mesh_painter.hpp"

namespace vergence::detail::d3d11 {

/// Works in the program's immediate context. Under a `GraphicsGuard` that has a state of our own, swapped in whole.
class D3d11Graphics final : public GraphicsDevice, public std::enable_shared_from_this<D3d11Graphics> {
public:
    D3d11Graphics(ComPtr<ID3D11Device1> device, ComPtr<ID3D11DeviceContext1> context);

    /// Nothing else may be called unless this succeeds.
    Result<> prepare(Threads threads);

    ID3D11Device* handle() const { return device_.Get(); }
    LUID adapter() const { return adapter_; }

    /// An image of a texture, whoever made it.
    Result<Texture> borrow(ID3D11Texture2D* texture, const ImageSpec& spec);

    Result<> ready() const override;
    Result<Texture> create_image(const ImageSpec& spec) override;
    Result<> upload(GpuImage& image, const Pixels& pixels) override;
    Result<> start_reading(GpuImage& image) override;
    Result<bool> finish_reading(GpuImage& image, Pixels& pixels, bool wait) override;
    Result<> copy(GpuImage& source, std::uint32_t layer, GpuImage& target) override;
    Result<> draw(const Pass& pass, std::span<const Draw> draws) override;
    Result<std::uint32_t> framebuffer(const Attachments& /*images*/) override { return 0; }
    Result<> resolve(const Attachments& multisampled, const Attachments& shown) override;
    Result<Fence> add_fence() override;
    Result<bool> has_passed(Fence fence, bool wait) override;
    void collect() override {}

private:
    bool enter(Use use) override;
    void leave() override;

    Result<> find_adapter();
    std::uint32_t sample_counts() const;
    Result<bool> poll(Fence fence);

    ComPtr<ID3D11Device1> device_;
    ComPtr<ID3D11DeviceContext1> context_;
    ComPtr<ID3D11Multithread> protection_;  ///< Null before Windows 10.
    LUID adapter_{};
    ComPtr<ID3DDeviceContextState> own_state_;
    MeshPainter painter_{*device_.Get(), *context_.Get()};
    DepthResolver depth_resolver_{*device_.Get(), *context_.Get()};

    /// Held by a guard, for all that follows.
    std::recursive_mutex mutex_;
    int guards_ = 0;
    bool holds_protection_ = false;
    ComPtr<ID3DDeviceContextState> programs_state_;
    std::deque<ComPtr<ID3D11Query>> fences_;  ///< Those that are not known to have passed.
    Fence last_fence_ = 0;
};

/// For a runtime that is handed textures.
inline ID3D11Texture2D* texture_of(const GpuImage& image) { return static_cast<const D3d11Image&>(image).texture(); }

}  // namespace vergence::detail::d3d11
