// XR_KHR_opengl_enable for WGL. Uses OpenGL 4.5's direct state access, so the program's bindings stay as they are.
#include "graphics.hpp"
#include "overrides.hpp"

namespace bridge {
namespace {

// Linux's GL headers have the wrong ABI for opengl32.dll, so the little that is needed is declared here.
constexpr unsigned texture2d = 0x0DE1, texture2d_array = 0x8C1A, rgba = 0x1908;
constexpr unsigned pack_buffer = 0x88EB, pack_buffer_binding = 0x88ED;
// GL_PACK_ROW_LENGTH, _SKIP_ROWS, _SKIP_PIXELS, _SKIP_IMAGES and _IMAGE_HEIGHT, then GL_PACK_ALIGNMENT.
constexpr struct {
    unsigned name;
    int value;
} tight_packing[] = {{0x0D02, 0}, {0x0D03, 0}, {0x0D04, 0}, {0x806B, 0}, {0x806C, 0}, {0x0D05, 4}};

template <class... A>
void gl(const char* name, A... arguments) {
    PROC function = wglGetProcAddress(name);
    if (!function) function = GetProcAddress(GetModuleHandleA("opengl32"), name);
    require(function != nullptr, XR_ERROR_GRAPHICS_DEVICE_INVALID);
    function_cast<Windows<void (*)(A...)>>(function)(arguments...);
}

// Makes the session's context current for a while.
class Current {
public:
    explicit Current(const XrGraphicsBindingOpenGLWin32KHR& binding) : switched_(context_ != binding.hGLRC) {
        ok = !switched_ || wglMakeCurrent(binding.hDC, binding.hGLRC);
    }
    ~Current() {
        if (switched_) wglMakeCurrent(dc_, context_);
    }

    bool ok;

private:
    HDC dc_ = wglGetCurrentDC();
    HGLRC context_ = wglGetCurrentContext();
    bool switched_;
};

class OpenGlImage : public Image {
public:
    OpenGlImage(const XrGraphicsBindingOpenGLWin32KHR& binding, const Shape& shape) : binding_(binding), shape_(shape) {
        const Current current(binding_);
        require(current.ok, XR_ERROR_GRAPHICS_DEVICE_INVALID);
        gl("glCreateTextures", shape.layers > 1 ? texture2d_array : texture2d, 1, &texture_);
        if (shape.layers > 1)
            gl("glTextureStorage3D", texture_, shape.mips, shape.format.gl, shape.width, shape.height, shape.layers);
        else
            gl("glTextureStorage2D", texture_, shape.mips, shape.format.gl, shape.width, shape.height);
    }

    // NOLINTNEXTLINE(bugprone-exception-escape): it throws only for a function that OpenGL lacks.
    ~OpenGlImage() override {
        if (const Current current(binding_); current.ok) gl("glDeleteTextures", 1, &texture_);
    }

    void describe(XrSwapchainImageBaseHeader* array, size_t index) const override {
        reinterpret_cast<XrSwapchainImageOpenGLKHR*>(array)[index].image = texture_;
    }

    void read(std::byte* pixels) override {
        const std::vector<std::byte> bottom_up = download();
        const auto row = static_cast<ptrdiff_t>(shape_.row_bytes());
        for (size_t start = 0; start < bottom_up.size(); start += shape_.layer_bytes())
            shape_.pack(&bottom_up[start + shape_.layer_bytes() - row], -row, pixels + start);
    }

private:
    std::vector<std::byte> download() const {
        const Current current(binding_);
        require(current.ok, XR_ERROR_GRAPHICS_DEVICE_INVALID);
        int buffer, saved[std::size(tight_packing)];
        gl("glGetIntegerv", pack_buffer_binding, &buffer);
        gl("glBindBuffer", pack_buffer, 0);
        for (size_t i = 0; i < std::size(saved); ++i) {
            gl("glGetIntegerv", tight_packing[i].name, &saved[i]);
            gl("glPixelStorei", tight_packing[i].name, tight_packing[i].value);
        }
        std::vector<std::byte> pixels(shape_.bytes());
        gl("glGetTextureImage", texture_, 0, rgba, shape_.format.gl_type, int(pixels.size()), pixels.data());
        for (size_t i = 0; i < std::size(saved); ++i) gl("glPixelStorei", tight_packing[i].name, saved[i]);
        gl("glBindBuffer", pack_buffer, buffer);
        return pixels;
    }

    XrGraphicsBindingOpenGLWin32KHR binding_;
    Shape shape_;
    unsigned texture_ = 0;
};

class OpenGl : public Graphics {
public:
    explicit OpenGl(const XrGraphicsBindingOpenGLWin32KHR& binding) : binding_(binding) {}
    int64_t name_of(const Format& format) const override { return format.gl; }
    XrStructureType image_type() const override { return XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR; }
    std::unique_ptr<Image> create_image(const Shape& shape) override {
        return std::make_unique<OpenGlImage>(binding_, shape);
    }
    bool bottom_up() const override { return true; }

private:
    XrGraphicsBindingOpenGLWin32KHR binding_;
};

}  // namespace

XrResult opengl_requirements(XrInstance instance, XrSystemId system, XrGraphicsRequirementsOpenGLKHR* requirements) {
    note_requirements_call(instance, system);
    // Mesa makes a 4.5 context when asked for 3.3.
    requirements->minApiVersionSupported = XR_MAKE_VERSION(3, 3, 0);
    requirements->maxApiVersionSupported = XR_MAKE_VERSION(4, 6, 0);
    return XR_SUCCESS;
}

std::unique_ptr<Graphics> make_graphics(const XrGraphicsBindingOpenGLWin32KHR& binding) {
    require(binding.hDC && binding.hGLRC, XR_ERROR_GRAPHICS_DEVICE_INVALID);
    return std::make_unique<OpenGl>(binding);
}

}  // namespace bridge
