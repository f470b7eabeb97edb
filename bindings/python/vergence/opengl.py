"""The program's own OpenGL images. `current_opengl_context()` gives the graphics that they belong to."""

from ._native import OpenGlFramebuffer, OpenGlImage, OpenGlTexture, opengl_native, opengl_wrap

ProgramFramebuffer = OpenGlFramebuffer
ProgramTexture = OpenGlTexture
NativeImage = OpenGlImage
native = opengl_native
wrap = opengl_wrap
