#pragma once

// OpenGL's types and constants. The prototypes only lend their types: nothing calls them.

#ifdef _WIN32
#include <windows.h>  // Microsoft's <GL/gl.h> needs it first.
#endif

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
