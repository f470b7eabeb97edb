#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/mat4x4.hpp>

#include <vergence/error.hpp>
#include <vergence/frustum.hpp>
#include <vergence/graphics.hpp>
#include <vergence/stereo_layout.hpp>

/// The graphics seam. All that Vergence itself draws is written once, over these few operations.
namespace vergence::detail {

/// The 8-bit ones all hold sRGB-encoded colour. `plain` means that the GPU does not convert it by itself.
enum class PixelFormat { rgba8_srgb, bgra8_srgb, rgba8_plain, bgra8_plain, rgba16_float, depth32_float, depth16 };

constexpr bool is_depth(PixelFormat format) {
    return format == PixelFormat::depth32_float || format == PixelFormat::depth16;
}

struct ImageSpec {
    Extent size;
    PixelFormat format = PixelFormat::rgba8_srgb;
    std::uint32_t layers = 1;
    std::uint32_t samples = 1;
    bool plain_view = false;  ///< The program's view of an sRGB image leaves values as they are.

    bool operator==(const ImageSpec&) const = default;
};

/// Destroying one waits until the GPU is done with it.
class GpuImage {
public:
    explicit GpuImage(const ImageSpec& spec) : spec_(spec) {}
    GpuImage(const GpuImage&) = delete;
    GpuImage& operator=(const GpuImage&) = delete;
    virtual ~GpuImage() = default;

    const ImageSpec& spec() const { return spec_; }

    /// As the program is given it.
    virtual Image image() const = 0;
    virtual const GraphicsDevice& device() const = 0;

private:
    ImageSpec spec_;
};

struct MeshVertex {
    glm::vec3 position;
    glm::vec2 uv{0.0F};      ///< (0, 0) is the texture's top left.
    glm::u8vec4 color{255};  ///< sRGB, with straight alpha.
};

/// How a texture's alpha is to be read.
enum class Blend { opaque, premultiplied, straight };

/// A tinted, textured mesh, laid over what is there. There is no depth test and no face culling.
struct Draw {
    std::span<const MeshVertex> triangles;
    glm::mat4 transform{1.0F};  ///< To `ClipSpace::vulkan`, on every API.
    GpuImage* texture = nullptr;
    std::uint32_t layer = 0;
    TextureBounds bounds;  ///< Nothing outside this part of the texture bleeds in.
    Blend blend = Blend::opaque;
    glm::vec4 tint{1.0F};          ///< Linear, with straight alpha.
    std::optional<Rect> viewport;  ///< Otherwise the whole target.
    std::optional<Rect> scissor;   ///< Otherwise the viewport.
    std::uint32_t taps = 1;  ///< Each pixel is the mean of this many samples each way, for shrinking without shimmer.
};

/// What one eye is drawn into.
struct Attachments {
    GpuImage* color = nullptr;
    GpuImage* depth = nullptr;  ///< May be null. It is destroyed along with `color`.
    std::uint32_t layer = 0;
};

/// Operations are queued in order with the program's own work. Any thread on which it is `ready` may call them, and on
/// others they fail. The functions that have a body here are those that only OpenGL needs.
class GraphicsDevice {
public:
    virtual ~GraphicsDevice() = default;

    virtual std::string gpu_name() const = 0;
    virtual ClipSpace clip_space() const = 0;

    /// Whether the calling thread may use the device now, and a runtime that is bound to it. If not, why not.
    virtual Result<> ready() { return {}; }

    /// Lets go of something whose destructor calls such a runtime: now, or else when the device is next `ready`.
    virtual void dispose(std::shared_ptr<void>&& /*user*/) {}

    /// Whether row 0 of an image is the picture's bottom. Only runtimes ask: this seam counts from the top regardless.
    virtual bool is_bottom_up() const { return false; }

    /// The most samples that colour and depth images can both have, up to `wanted`.
    virtual std::uint32_t supported_samples(std::uint32_t wanted) const = 0;

    virtual Result<Texture> create_image(const ImageSpec& spec) = 0;

    /// `image` is 8-bit RGBA and of the same size.
    virtual Result<> upload(GpuImage& image, const Pixels& pixels) = 0;

    /// Queues a copy of an 8-bit RGBA image to memory.
    virtual Result<> start_reading(GpuImage& image) = 0;

    /// False if the copy has not arrived and `wait` is false.
    virtual Result<bool> finish_reading(GpuImage& image, Pixels& pixels, bool wait) = 0;

    /// Clears layer 0 of `target` to a linear, premultiplied colour, then draws in order.
    virtual Result<> draw(GpuImage& target, glm::vec4 clear, std::span<const Draw> draws) = 0;

    /// For `RenderTarget::framebuffer`. It lasts as long as the images.
    virtual Result<std::uint32_t> framebuffer(const Attachments& /*images*/) { return 0; }

    /// Does nothing where that is the program's job.
    virtual Result<> resolve(const Attachments& /*multisampled*/, const Attachments& /*shown*/) { return {}; }

    /// Around runtime calls that may use the device. With Vulkan it is the program's queue lock. With OpenGL it keeps
    /// the program's context and state from whatever the runtime does to them.
    virtual void lock() = 0;
    virtual void unlock() = 0;

    /// Whether the lock holds no other thread up, and is wanted around waiting for an image too.
    virtual bool locks_while_waiting() const { return false; }
};

}  // namespace vergence::detail
