find_package(Vulkan REQUIRED GLOBAL)

vergence_module(graphics_vulkan IN vergence
    USES graphics platform
    HEADERS vulkan.hpp
    SOURCES batches.cpp context.cpp mesh_pipeline.cpp requirements.cpp vulkan_graphics.cpp
            vulkan_image.cpp
    LINKS Vulkan::Vulkan)
vergence_shaders(vergence.graphics_vulkan ../mesh.vert ../mesh.frag)
target_link_libraries(vergence PUBLIC Vulkan::Vulkan)
target_compile_definitions(vergence.graphics_vulkan INTERFACE VERGENCE_WITH_VULKAN)
