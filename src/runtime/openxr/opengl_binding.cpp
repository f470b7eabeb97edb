#include <fmt/core.h>

#include <vergence/log.hpp>

#include "graphics/opengl/gl_graphics.hpp"
#include "runtime/openxr/graphics_binding.hpp"

// Last, for the sake of the system's macros.
#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_GRAPHICS_API_OPENGL_ES
#ifdef _WIN32
#define XR_USE_PLATFORM_WIN32
#include <unknwn.h>
using EGLenum = unsigned int;  // OpenXR names it along with OpenGL ES, and Windows has no EGL.
#else
#define XR_USE_PLATFORM_EGL
#define XR_USE_PLATFORM_XLIB
#include <EGL/egl.h>
#include <GL/glx.h>
#endif
#include <openxr/openxr_platform.h>

namespace vergence::detail::openxr {
namespace {

using opengl::Context;

// OpenXR's headers name it only along with EGL's types.
constexpr const char* egl_extension = "XR_MNDX_egl_enable";

/// Tells a runtime of a context, in the way of the system that made it.
#ifdef _WIN32
class ContextBinding {
public:
    Result<const void*> describe(const Context& context, const Instance& /*instance*/) {
        wgl_ = {XR_TYPE_GRAPHICS_BINDING_OPENGL_WIN32_KHR, nullptr, static_cast<HDC>(context.display),
                static_cast<HGLRC>(context.handle)};
        return &wgl_;
    }

private:
    XrGraphicsBindingOpenGLWin32KHR wgl_{};
};
#else
class ContextBinding {
public:
    Result<const void*> describe(const Context& context, const Instance& instance) {
        const Context::Config config = context.config();
        if (context.api == Context::Api::glx) {
            glx_ = {XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR, nullptr,
                    static_cast<Display*>(context.display),   config.visual,
                    static_cast<GLXFBConfig>(config.handle),  context.draw,
                    static_cast<GLXContext>(context.handle)};
            return &glx_;
        }
        if (!instance.has(egl_extension)) {
            return fail(ErrorCode::missing_interface,
                        "this OpenXR runtime takes no EGL context (XR_MNDX_egl_enable); create one for desktop "
                        "OpenGL through GLX, under X11 or Xwayland");
        }
        egl_ = {XR_TYPE_GRAPHICS_BINDING_EGL_MNDX,
                nullptr,
                reinterpret_cast<decltype(egl_.getProcAddress)>(context.function("eglGetProcAddress")),
                context.display,
                config.handle,
                context.handle};
        return &egl_;
    }

private:
    XrGraphicsBindingOpenGLXlibKHR glx_{};
    XrGraphicsBindingEGLMNDX egl_{};
};
#endif

class OpenGlBinding final : public GraphicsBinding {
public:
    explicit OpenGlBinding(opengl::GlGraphics& graphics) : graphics_(graphics), api_(graphics.gl().context.api) {}

    const char* extension() const override {
        return is_es() ? XR_KHR_OPENGL_ES_ENABLE_EXTENSION_NAME : XR_KHR_OPENGL_ENABLE_EXTENSION_NAME;
    }

    const char* platform_extension() const override { return api_ == Context::Api::egl ? egl_extension : nullptr; }

    Result<const void*> bind(const Instance& instance) override {
        VERGENCE_TRY(graphics_.ready());
        if (is_es() && api_ != Context::Api::egl)
            return fail(ErrorCode::missing_interface, "OpenXR takes an OpenGL ES context only if EGL made it");
        VERGENCE_TRY(check_version(instance));
        return context_.describe(Context::current(api_), instance);
    }

    std::int64_t native_format(PixelFormat format) const override { return opengl::internal_format(format); }

    Result<std::vector<Texture>> images_of(XrSwapchain swapchain, const ImageSpec& spec) override {
        const GraphicsGuard guard(&graphics_);
        return is_es() ? images_of(swapchain, spec, XrSwapchainImageOpenGLESKHR{XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_ES_KHR})
                       : images_of(swapchain, spec, XrSwapchainImageOpenGLKHR{XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR});
    }

private:
    bool is_es() const { return graphics_.gl().is_es(); }

    template <class XrImage>
    Result<std::vector<Texture>> images_of(XrSwapchain swapchain, const ImageSpec& spec, const XrImage& blank) {
        const auto images = enumerate(
            "xrEnumerateSwapchainImages", blank, [&](std::uint32_t capacity, std::uint32_t* count, XrImage* items) {
                return xrEnumerateSwapchainImages(swapchain, capacity, count,
                                                  reinterpret_cast<XrSwapchainImageBaseHeader*>(items));
            });
        if (!images) return fail(images.error());
        std::vector<Texture> textures;
        textures.reserve(images->size());
        for (const XrImage& image : *images) {
            textures.push_back(graphics_.borrow(opengl::GlImage::Kind::texture, image.image, spec));
            if (is_es() && spec.plain_view && textures.back()->image().format != GL_RGBA8)
                return fail(ErrorCode::missing_interface,
                            "this OpenGL ES would encode colour in the runtime's images again");
        }
        return textures;
    }

    Result<XrVersion> least_version(const Instance& instance) const {
        if (is_es()) {
            XrGraphicsRequirementsOpenGLESKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_ES_KHR};
            VERGENCE_XR_EXT(instance, xrGetOpenGLESGraphicsRequirementsKHR, instance.handle(), instance.system(),
                            &needs);
            return needs.minApiVersionSupported;
        }
        XrGraphicsRequirementsOpenGLKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR};
        VERGENCE_XR_EXT(instance, xrGetOpenGLGraphicsRequirementsKHR, instance.handle(), instance.system(), &needs);
        return needs.minApiVersionSupported;
    }

    /// The runtime must be asked, and has the last word itself. Some drivers report just the version that a program
    /// asked for, and can do all that the runtime needs.
    Result<> check_version(const Instance& instance) const {
        const Result<XrVersion> needed = least_version(instance);
        if (!needed) return fail(needed.error());
        const opengl::Version least{XR_VERSION_MAJOR(*needed), XR_VERSION_MINOR(*needed)};
        const opengl::Version ours = graphics_.gl().version();
        if (ours < least) {
            log(LogLevel::warning,
                fmt::format(
                    "the runtime asks for OpenGL {}.{} and the context is {}.{}; if it is refused, create a newer one",
                    least[0], least[1], ours[0], ours[1]));
        }
        return {};
    }

    opengl::GlGraphics& graphics_;
    Context::Api api_;
    ContextBinding context_;
};

}  // namespace

std::unique_ptr<GraphicsBinding> make_opengl_binding(GraphicsDevice& graphics) {
    return std::make_unique<OpenGlBinding>(static_cast<opengl::GlGraphics&>(graphics));
}

}  // namespace vergence::detail::openxr
