vergence_module(runtime_choice IN vergence
    USES runtime
    USES_IF_BUILT graphics_direct3d graphics_vulkan runtime_openvr runtime_openxr runtime_simulator
    SOURCES choice.cpp)
if(VERGENCE_VULKAN)
    target_sources(vergence.runtime_choice PRIVATE vulkan_device.cpp)
endif()
if(TARGET vergence.graphics_direct3d)
    target_sources(vergence.runtime_choice PRIVATE direct3d_adapter.cpp)
    target_compile_definitions(vergence.runtime_choice PRIVATE VERGENCE_WITH_DIRECT3D)
endif()
