# What Direct3D 11 and 12 share. The system's DLLs are loaded at run time, so nothing is linked.
vergence_module(graphics_direct3d IN vergence
    USES graphics platform
    HEADERS direct3d.hpp
    SOURCES adapters.cpp calls.cpp formats.cpp shaders.cpp)

# The seam's clip space is Vulkan's, so y is turned over. Any texture can be viewed as an array.
include(${PROJECT_SOURCE_DIR}/cmake/TranslateShader.cmake)
set(hlsl OPTIONS --hlsl --shader-model 50 --flip-vert-y)
vergence_translate_shader(vergence.graphics_direct3d ../mesh.vert mesh.vert ${hlsl})
vergence_translate_shader(vergence.graphics_direct3d ../mesh.frag mesh.frag DEFINE LAYERED ${hlsl})
