#pragma once

#include <memory>

#include "runtime/openxr/graphics_binding.hpp"

namespace vergence::detail::openxr {

/// Through XR_KHR_opengl_enable, and for an EGL context XR_MNDX_egl_enable too. Null unless `graphics` is OpenGL.
std::unique_ptr<GraphicsBinding> make_opengl_binding(GraphicsDevice& graphics);

}  // namespace vergence::detail::openxr
