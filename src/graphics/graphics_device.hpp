#pragma once

#include <cstdint>
#include <functional>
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
#include <vergence/subscription.hpp>

/// The graphics seam. All that Vergence itself draws is written once, over these few operations.
namespace vergence::detail {

/// The 8-bit ones all hold sRGB-encoded colour. `plain` means that the GPU does not convert it by itself.
enum class PixelFormat {
    rgba8_srgb,
    bgra8_srgb,
    rgba8_plain,
    bgra8_plain,
    rgba16_float,
    depth32_float,
    depth16,
    depth32_stencil8,
    depth24_stencil8,
};

constexpr bool is_depth(PixelFormat format) { return format >= PixelFormat::depth32_float; }
constexpr bool has_stencil(PixelFormat format) { return format >= PixelFormat::depth32_stencil8; }
constexpr bool is_plain(PixelFormat format) {
    return format == PixelFormat::rgba8_plain || format == PixelFormat::bgra8_plain;
}

struct ImageSpec {
    Extent size;
    PixelFormat format = PixelFormat::rgba8_srgb;
    std::uint32_t layers = 1;
    std::uint32_t samples = 1;
    bool plain_view = false;  ///< The program's view of an sRGB image leaves values as they are.

    bool operator==(const ImageSpec&) const = default;
};

/// Any thread may destroy one, under any lock. Its objects are freed once the GPU is done with them. Only one that the
/// program owns waits, for Vergence's own last use of it.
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

    /// How its content lies now.
    virtual bool has_bottom_row_first() const { return false; }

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

/// A tinted, textured mesh, laid over what is there. There is no face culling.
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

enum class DepthTest { none, nearer_is_less, nearer_is_greater };

struct Pass {
    Attachments target;
    std::optional<glm::vec4> clear;     ///< Linear and premultiplied. Without it, the target keeps its colour.
    DepthTest depth = DepthTest::none;  ///< Any other needs `target.depth`, and writes to it.
    std::optional<float> clear_depth;   ///< It needs a depth test.
};

enum class GraphicsApi { vulkan, opengl, d3d11, d3d12 };

/// Where a frame can be drawn and submitted.
enum class FrameThreads {
    same,     ///< Only on the thread that asked for it.
    one,      ///< On any thread where the device is `ready`, which is one at a time.
    several,  ///< On any thread, while others use the device.
};

struct GraphicsTraits {
    GraphicsApi api = GraphicsApi::vulkan;
    std::string gpu_name;
    ClipSpace clip_space = ClipSpace::vulkan;
    FrameThreads frame_threads = FrameThreads::same;
    bool bottom_row_first = false;
    bool program_resolves = false;  ///< Its multisampled picture, before the frame is submitted.
    std::uint32_t longest_side = 0;
    std::uint32_t sample_counts = 1;  ///< Those that both colour and depth images can have, as a sum.
    PixelFormat stencil_format = PixelFormat::depth32_stencil8;
};

/// A point in the device's queue. Later ones are greater.
using Fence = std::uint64_t;

/// Operations are queued in order with the program's own work. They fail on a thread where the device is not `ready`.
/// Rectangles are counted from the top left, on every API.
class GraphicsDevice {
public:
    virtual ~GraphicsDevice() = default;

    const GraphicsTraits& traits() const { return traits_; }
    const std::string& gpu_name() const { return traits_.gpu_name; }

    /// The most that there are, up to `wanted`, which is a power of two.
    std::uint32_t supported_samples(std::uint32_t wanted) const;

    /// Converts a part of an image between the seam's origin and the API's own, either way.
    Rect other_origin(Rect part, Extent whole) const;

    /// Whether the calling thread may use the device now. If not, why not.
    virtual Result<> ready() const = 0;

    virtual Result<Texture> create_image(const ImageSpec& spec) = 0;

    /// `image` is 8-bit RGBA and of the same size.
    virtual Result<> upload(GpuImage& image, const Pixels& pixels) = 0;

    /// Queues a copy of an 8-bit RGBA image to memory.
    virtual Result<> start_reading(GpuImage& image) = 0;

    /// False if the copy has not arrived and `wait` is false.
    virtual Result<bool> finish_reading(GpuImage& image, Pixels& pixels, bool wait) = 0;

    /// One layer's bits, to layer 0 of a colour image with the same size and format. Neither is the program's own.
    virtual Result<> copy(GpuImage& source, std::uint32_t layer, GpuImage& target) = 0;

    virtual Result<> draw(const Pass& pass, std::span<const Draw> draws) = 0;
    Result<> draw(GpuImage& target, glm::vec4 clear, std::span<const Draw> draws) {
        return draw({{&target}, clear}, draws);
    }

    /// For `RenderTarget::framebuffer`; 0 if the API has none. It lasts as long as the images.
    virtual Result<std::uint32_t> framebuffer(const Attachments& images) = 0;

    /// Where `program_resolves`, of colour alone.
    virtual Result<> resolve(const Attachments& multisampled, const Attachments& shown) = 0;

    /// Follows all that is queued so far, the program's work included.
    virtual Result<Fence> add_fence() = 0;
    virtual Result<bool> has_passed(Fence fence, bool wait) = 0;
    /// Waits for all that is queued so far.
    Result<> finish();

    /// Frees the objects of destroyed images that the GPU is done with. It does not wait.
    virtual void collect() = 0;

    /// Calls `disconnect`, which ends a runtime's use of the device, in a way that is safe even if it is not `ready`.
    virtual void tear_down(const std::function<void()>& disconnect) { disconnect(); }

    /// `disconnect` is called if the program is about to destroy something without which `tear_down` would not be safe.
    virtual Subscription before_ending(const std::function<void()>& /*disconnect*/) { return {}; }

    /// What a call that goes past the seam, to a runtime, may do with the device.
    enum class Use {
        wait,   ///< Anything but use the queue. It holds no other thread up, so it also suits a run of calls.
        queue,  ///< Anything.
    };

protected:
    GraphicsTraits traits_;  ///< Set by each API's constructor.

    /// Whether `spec` is within this GPU's range.
    Result<> check_size(const ImageSpec& spec) const;

private:
    friend class GraphicsGuard;

    /// False if there is nothing to undo. They nest.
    virtual bool enter(Use use) = 0;
    virtual void leave() = 0;
};

/// Holds whatever the device's API needs round a call: Vulkan's queue lock, or OpenGL's saved context and state.
class GraphicsGuard {
public:
    using Use = GraphicsDevice::Use;

    /// With no device it does nothing.
    explicit GraphicsGuard(GraphicsDevice* device, Use use = Use::queue)
        : entered_(device != nullptr && device->enter(use) ? device : nullptr) {}
    GraphicsGuard(const GraphicsGuard&) = delete;
    GraphicsGuard& operator=(const GraphicsGuard&) = delete;
    ~GraphicsGuard() {
        if (entered_ != nullptr) entered_->leave();
    }

private:
    GraphicsDevice* entered_;
};

}  // namespace vergence::detail
