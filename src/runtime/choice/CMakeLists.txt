vergence_module(runtime_choice IN vergence
    USES runtime
    USES_IF_BUILT graphics_vulkan runtime_openvr runtime_openxr runtime_simulator
    SOURCES choice.cpp)
if(VERGENCE_VULKAN)
    target_sources(vergence.runtime_choice PRIVATE vulkan_device.cpp)
endif()
