#pragma once

#include <memory>
#include <string_view>

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include "session/painter.hpp"

namespace test {

/// An OpenGL context with a small surface: a core one through GLX or WGL, and one with the fixed pipeline too through
/// EGL. That of `Api::gles` is as new as the driver has, and fails the test at any OpenGL error.
class GlContext {
public:
    /// It starts out current.
    static std::unique_ptr<GlContext> create(Api api);

    virtual ~GlContext() = default;

    virtual void make_current() const = 0;
    virtual void release() const = 0;

    /// With its own surface.
    virtual bool is_current() const = 0;
};

/// Throws unless a step of setting up has worked.
void require_gl(bool worked);

/// Whether the current context is of OpenGL ES.
bool is_gles();

/// Whether it is of desktop OpenGL, or else of OpenGL ES from this version on (31 for 3.1) or with this extension.
bool gl_has(int es_version, std::string_view es_extension = {});

GLuint link_program(const char* vertex_code, const char* fragment_code);

}  // namespace test
