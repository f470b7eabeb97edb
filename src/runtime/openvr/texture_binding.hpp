#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "base/try.hpp"
#include "graphics/graphics_device.hpp"
#include "runtime/openvr/client.hpp"

namespace vergence::detail::openvr {

/// One layer of an image.
struct Slice {
    GpuImage* image = nullptr;
    std::uint32_t layer = 0;
};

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

    /// Whether an image of this kind can be lent. All of one 8-bit layer can.
    virtual bool takes(const ImageSpec& spec) const = 0;

    /// An image that is to be lent.
    virtual Result<Texture> create_image(const ImageSpec& spec) { return graphics_.create_image(spec); }

    /// Calls `use(textures)` with the device locked, and the images as OpenVR wants them. It copies them at once.
    template <class Use>
    Result<> lend(std::span<const Slice> slices, Use use) {
        std::array<vr::Texture_t, most_at_once> textures{};
        VERGENCE_TRY(prepare(slices, textures));
        Result<> used;
        {
            const GraphicsGuard guard(&graphics_);
            used = use(std::span<const vr::Texture_t>(textures).first(slices.size()));
        }
        const Result<> restored = restore(slices);
        return used ? restored : used;
    }

private:
    virtual Result<> prepare(std::span<const Slice> slices, std::span<vr::Texture_t> textures) = 0;
    virtual Result<> restore(std::span<const Slice> slices) = 0;

    GraphicsDevice& graphics_;
};

/// The one for the API of `graphics`, or null if that is empty.
Result<std::unique_ptr<TextureBinding>> make_texture_binding(const Graphics& graphics);

std::unique_ptr<TextureBinding> make_opengl_binding(GraphicsDevice& graphics);
std::unique_ptr<TextureBinding> make_vulkan_binding(GraphicsDevice& graphics);

}  // namespace vergence::detail::openvr
