find_package(OpenXR REQUIRED GLOBAL)

vergence_module(runtime_openxr IN vergence
    USES runtime
    USES_IF_BUILT graphics_opengl graphics_vulkan
    HEADERS openxr.hpp
    SOURCES action_bindings.cpp actions.cpp calls.cpp clock.cpp connection.cpp graphics_binding.cpp
            hand_trackers.cpp instance.cpp layer_list.cpp openxr_runtime.cpp spaces.cpp
            swapchain.cpp
    LINKS OpenXR::openxr_loader)
target_compile_definitions(vergence.runtime_openxr INTERFACE VERGENCE_WITH_OPENXR)
foreach(api opengl vulkan)
    if(TARGET vergence.graphics_${api})
        target_sources(vergence.runtime_openxr PRIVATE ${api}_binding.cpp)
    endif()
endforeach()
