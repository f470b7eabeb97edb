#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "base/try.hpp"
#include "graphics/graphics_device.hpp"
#include "runtime/openvr/client.hpp"

namespace vergence::detail::openvr {

/// The part of OpenVR that differs by graphics API.
class TextureBinding {
public:
    static constexpr std::size_t most_at_once = 6;  ///< A skybox's.

    explicit TextureBinding(GraphicsDevice& graphics) : graphics_(graphics) {}
    virtual ~TextureBinding() = default;

    GraphicsDevice& graphics() const { return graphics_; }

    /// Checks that the device can serve this runtime.
    virtual Result<> bind(const Client& client) = 0;

    /// Whether the compositor can be told to keep off the device while it waits for a frame.
    virtual bool has_explicit_timing() const = 0;

    /// Whether an image in this format can be lent. One in `rgba8_srgb` always can.
    virtual bool takes(PixelFormat format) const = 0;

    /// Whether an overlay shows only textures of the size that its first one had.
    virtual bool keeps_first_size() const = 0;

    /// An image that is to be lent.
    virtual Result<Texture> create_image(const ImageSpec& spec) { return graphics_.create_image(spec); }

    /// Calls `use(textures)` with the device locked, and the images as OpenVR wants them. It copies them at once. Each
    /// has one layer, since SteamVR refuses arrays with OpenGL and puts wrong barriers on them with Vulkan.
    template <class Use>
    Result<> lend(std::span<GpuImage* const> images, Use use) {
        std::array<vr::Texture_t, most_at_once> textures{};
        VERGENCE_TRY(prepare(images, textures));
        Result<> used;
        {
            const GraphicsGuard guard(&graphics_);
            used = use(std::span<const vr::Texture_t>(textures).first(images.size()));
        }
        const Result<> restored = restore(images);
        return used ? restored : used;
    }

private:
    virtual Result<> prepare(std::span<GpuImage* const> images, std::span<vr::Texture_t> textures) = 0;
    virtual Result<> restore(std::span<GpuImage* const> images) = 0;

    GraphicsDevice& graphics_;
};

/// The one for the API of `graphics`, or null if that is empty.
Result<std::unique_ptr<TextureBinding>> make_texture_binding(const Graphics& graphics);

std::unique_ptr<TextureBinding> make_d3d11_binding(GraphicsDevice& graphics);
std::unique_ptr<TextureBinding> make_d3d12_binding(GraphicsDevice& graphics);
std::unique_ptr<TextureBinding> make_opengl_binding(GraphicsDevice& graphics);
std::unique_ptr<TextureBinding> make_vulkan_binding(GraphicsDevice& graphics);

}  // namespace vergence::detail::openvr
