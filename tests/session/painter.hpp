#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <glm/vec4.hpp>

#include <vergence/scene_layer.hpp>
#include <vergence/stereo_layout.hpp>
#include <vergence/vulkan.hpp>

namespace test {

/// GLX needs a display. EGL and OpenGL ES, which is through EGL, do not. The last three are on Windows.
enum class Api { vulkan, glx, egl, gles, wgl, d3d11, d3d12 };

/// The least that a program can be, in one graphics API: it fills rectangles.
class Painter {
public:
    struct Patch {
        vergence::TextureBounds where;
        glm::vec4 color;  ///< As a shader would write it.
    };

    /// Of an 8-bit RGBA image: whether the GPU converts its colour.
    enum class Format { srgb, plain };

    virtual ~Painter() = default;

    virtual const vergence::Graphics& graphics() const = 0;

    /// Clears to nothing, paints the patches in order, and resolves them if that is the program's job.
    virtual void paint(const vergence::RenderTarget& target, std::span<const Patch> patches) = 0;

    /// Makes an image of the program's own, lets `fill` draw into it, and reads it back.
    virtual vergence::Pixels capture(Format format, vergence::Extent size,
                                     const std::function<void(const vergence::Texture&)>& fill) = 0;

    /// Where a point in the API's clip space falls in the picture.
    virtual glm::vec2 uv_of(glm::vec4 clip) const = 0;

    /// Waits while a thread that can paint does the work.
    virtual void on_another_thread(const std::function<void()>& work) = 0;

    /// Of the patches' colours. It must agree with the session's options.
    vergence::ColorEncoding encoding = vergence::ColorEncoding::linear;

    /// If it is set, `paint` fills the depth target with it.
    std::optional<float> depth;
};

std::unique_ptr<Painter> vulkan_painter(vergence::vulkan::Device device);

/// It makes a context of its own current. Between its calls it leaves that in a `HostileState`, and fails the test if
/// it does not find it so again.
std::unique_ptr<Painter> opengl_painter(Api api);

/// Each makes a device of its own, on the adapter that `runtime` asks for.
std::unique_ptr<Painter> d3d11_painter(vergence::RuntimeKind runtime);
std::unique_ptr<Painter> d3d12_painter(vergence::RuntimeKind runtime);

/// OpenGL as it runs here with no display.
#ifdef _WIN32
inline constexpr Api plain_opengl = Api::wgl;
#else
inline constexpr Api plain_opengl = Api::egl;
#endif

}  // namespace test
