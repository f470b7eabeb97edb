#include "runtime/openvr/texture_binding.hpp"

#include "runtime/graphics_pairing.hpp"

namespace vergence::detail::openvr {

Result<std::unique_ptr<TextureBinding>> make_texture_binding(const Graphics& graphics) {
    return bind_graphics<TextureBinding>(
        {
#ifdef VERGENCE_WITH_VULKAN
            {GraphicsApi::vulkan, make_vulkan_binding},
#endif
#ifdef VERGENCE_WITH_OPENGL
            {GraphicsApi::opengl, make_opengl_binding},
#endif
#ifdef VERGENCE_WITH_D3D11
            {GraphicsApi::d3d11, make_d3d11_binding},
#endif
#ifdef VERGENCE_WITH_D3D12
            {GraphicsApi::d3d12, make_d3d12_binding},
#endif
        },
        graphics, "OpenVR");
}

}  // namespace vergence::detail::openvr
