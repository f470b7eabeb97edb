#include <array>
#include <cstdlib>

#include <gtest/gtest.h>

#include "session/opengl_context.hpp"

// Last, for the sake of X11's macros.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>

namespace test {
namespace {

class GlxContext final : public GlContext {
public:
    GlxContext() {
        require_gl(display_ != nullptr);
        const std::array<int, 3> wanted{GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
        int count = 0;
        GLXFBConfig* const configs = glXChooseFBConfig(display_, DefaultScreen(display_), wanted.data(), &count);
        require_gl(count > 0);
        const std::array<int, 5> size{GLX_PBUFFER_WIDTH, 8, GLX_PBUFFER_HEIGHT, 8, None};
        surface_ = glXCreatePbuffer(display_, *configs, size.data());
        const std::array<int, 5> core{GLX_CONTEXT_MAJOR_VERSION_ARB, 4, GLX_CONTEXT_MINOR_VERSION_ARB, 5, None};
        const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
            glXGetProcAddress(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
        context_ = create(display_, *configs, nullptr, True, core.data());
        XFree(static_cast<void*>(configs));
        make_current();
    }

    ~GlxContext() override {
        if (is_current()) release();
        glXDestroyContext(display_, context_);
        glXDestroyPbuffer(display_, surface_);
        XCloseDisplay(display_);
    }

    void make_current() const override {
        require_gl(glXMakeContextCurrent(display_, surface_, surface_, context_) != 0);
    }
    void release() const override { glXMakeContextCurrent(display_, None, None, nullptr); }
    bool is_current() const override {
        return glXGetCurrentContext() == context_ && glXGetCurrentDrawable() == surface_;
    }

private:
    Display* display_ = XOpenDisplay(nullptr);
    GLXPbuffer surface_ = None;
    GLXContext context_ = nullptr;
};

/// Also at those that Vergence clears after a runtime's call.
void fail_at_errors() {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(
        [](GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* text, const void*) {
            if (type == GL_DEBUG_TYPE_ERROR) ADD_FAILURE() << text;
        },
        nullptr);
}

class EglContext final : public GlContext {
public:
    explicit EglContext(bool embedded) {
        require_gl(eglInitialize(display_, nullptr, nullptr) &&
                   eglBindAPI(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
        const std::array<EGLint, 7> wanted{EGL_RED_SIZE,
                                           8,
                                           EGL_SURFACE_TYPE,
                                           EGL_PBUFFER_BIT,
                                           EGL_RENDERABLE_TYPE,
                                           EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT,
                                           EGL_NONE};
        EGLConfig config = nullptr;
        EGLint count = 0;
        require_gl(eglChooseConfig(display_, wanted.data(), &config, 1, &count) && count == 1);
        const std::array<EGLint, 5> size{EGL_WIDTH, 8, EGL_HEIGHT, 8, EGL_NONE};
        surface_ = eglCreatePbufferSurface(display_, config, size.data());
        const std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version.data());
        make_current();
        if (embedded) fail_at_errors();
    }

    ~EglContext() override {
        if (is_current()) release();
        eglDestroyContext(display_, context_);
        eglDestroySurface(display_, surface_);
    }

    void make_current() const override { require_gl(eglMakeCurrent(display_, surface_, surface_, context_) != 0); }
    void release() const override { eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

    bool is_current() const override {
        return eglGetCurrentContext() == context_ && eglGetCurrentSurface(EGL_DRAW) == surface_;
    }

private:
    EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    EGLSurface surface_ = EGL_NO_SURFACE;
    EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

std::unique_ptr<GlContext> GlContext::create(Api api) {
    if (api == Api::glx) return std::make_unique<GlxContext>();

    // Debian 12's OpenXR validation layer does not know the EGL binding, and refuses it.
    if (api == Api::gles) unsetenv("XR_ENABLE_API_LAYERS");
    return std::make_unique<EglContext>(api == Api::gles);
}

}  // namespace test
