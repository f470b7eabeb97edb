#pragma once

#include <memory>

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include "session/painter.hpp"

namespace test {

/// An OpenGL context with a small surface: a core one through GLX or WGL, and one with the fixed pipeline too through
/// EGL.
class GlContext {
public:
    /// It starts out current.
    static std::unique_ptr<GlContext> create(Api api);

    /// Of OpenGL ES, through EGL.
    static std::unique_ptr<GlContext> create_embedded();

    virtual ~GlContext() = default;

    virtual void make_current() const = 0;
    virtual void release() const = 0;

    /// With its own surface.
    virtual bool is_current() const = 0;
};

/// Throws unless a step of setting up has worked.
void require_gl(bool worked);

GLuint link_program(const char* vertex_code, const char* fragment_code);

}  // namespace test
