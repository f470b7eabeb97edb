#include <array>

#include "session/opengl_context.hpp"

// After OpenGL's own.
#include <GL/wglext.h>

// opengl32.dll has only OpenGL 1.1. The tests declare the later functions as imported too, so each call goes through a
// pointer named __imp_NAME. Those are defined here, and the driver fills them in.
// clang-format off
#define LATER_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) X(BindSampler) \
    X(BindVertexArray) X(BlendEquation) X(BlendEquationi) X(BlendFunci) X(BufferData) X(ClearBufferfv) X(ClipControl) \
    X(ColorMaski) X(CompileShader) X(CreateProgram) X(CreateShader) X(CreateTextures) X(DeleteFramebuffers) \
    X(DeleteProgram) X(DeleteShader) X(Disablei) X(EnableVertexAttribArray) X(FramebufferTexture2D) X(GenBuffers) \
    X(GenFramebuffers) X(GenRenderbuffers) X(GenSamplers) X(GenVertexArrays) X(GetFloati_v) X(GetIntegeri_v) \
    X(GetProgramiv) X(GetTextureImage) X(GetTextureLevelParameteriv) X(GetUniformLocation) X(GetUniformSubroutineuiv) \
    X(IsBuffer) X(IsEnabledi) X(IsFramebuffer) X(IsProgram) X(IsSampler) X(IsShader) X(IsVertexArray) X(LinkProgram) \
    X(SampleCoverage) X(SampleMaski) X(SamplerParameteri) X(ScissorIndexed) X(ShaderSource) X(TexStorage2D) \
    X(TextureStorage2D) X(Uniform3fv) X(UniformMatrix4fv) X(UniformSubroutinesuiv) X(UseProgram) \
    X(VertexAttribPointer) X(ViewportIndexedf)
// clang-format on

#define DEFINE(name) PROC __imp_gl##name = nullptr;
#define LOAD(name) __imp_gl##name = wglGetProcAddress("gl" #name);

extern "C" {
LATER_FUNCTIONS(DEFINE)
}

namespace test {
namespace {

/// Its surface is a window that is never shown.
class WglContext final : public GlContext {
public:
    WglContext() {
        const PIXELFORMATDESCRIPTOR format{sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL, PFD_TYPE_RGBA,
                                           32};
        require_gl(SetPixelFormat(surface_, ChoosePixelFormat(surface_, &format), &format) != FALSE);

        // Only a context can give the function that makes a core one.
        HGLRC first = wglCreateContext(surface_);
        require_gl(wglMakeCurrent(surface_, first) != FALSE);
        const auto create = reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(
            reinterpret_cast<void (*)()>(wglGetProcAddress("wglCreateContextAttribsARB")));
        const std::array<int, 5> core{WGL_CONTEXT_MAJOR_VERSION_ARB, 4, WGL_CONTEXT_MINOR_VERSION_ARB, 5, 0};
        context_ = create(surface_, nullptr, core.data());
        wglDeleteContext(first);
        require_gl(context_ != nullptr);
        make_current();
        LATER_FUNCTIONS(LOAD)
    }

    ~WglContext() override {
        wglDeleteContext(context_);
        ReleaseDC(window_, surface_);
        DestroyWindow(window_);
    }

    void make_current() const override { require_gl(wglMakeCurrent(surface_, context_) != FALSE); }
    void release() const override { wglMakeCurrent(nullptr, nullptr); }
    bool is_current() const override { return wglGetCurrentContext() == context_ && wglGetCurrentDC() == surface_; }

private:
    HWND window_ = CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 8, 8, nullptr, nullptr, nullptr, nullptr);
    HDC surface_ = GetDC(window_);
    HGLRC context_ = nullptr;
};

}  // namespace

std::unique_ptr<GlContext> GlContext::create(Api api) {
    require_gl(api == Api::wgl);
    return std::make_unique<WglContext>();
}

}  // namespace test
