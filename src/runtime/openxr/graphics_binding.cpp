#include "runtime/openxr/graphics_binding.hpp"

#include "runtime/openxr/opengl_binding.hpp"
#include "runtime/openxr/vulkan_binding.hpp"

namespace vergence::detail::openxr {

std::unique_ptr<GraphicsBinding> make_graphics_binding(GraphicsDevice& graphics) {
    auto vulkan = make_vulkan_binding(graphics);
    return vulkan ? std::move(vulkan) : make_opengl_binding(graphics);
}

}  // namespace vergence::detail::openxr
