find_package(OpenXR REQUIRED GLOBAL)

vergence_module(runtime_openxr IN vergence
    USES runtime graphics_opengl graphics_vulkan
    HEADERS openxr.hpp
    SOURCES action_bindings.cpp actions.cpp calls.cpp clock.cpp connection.cpp graphics_binding.cpp
            hand_trackers.cpp instance.cpp layer_list.cpp opengl_binding.cpp openxr_runtime.cpp spaces.cpp
            swapchain.cpp vulkan_binding.cpp
    LINKS OpenXR::openxr_loader)
