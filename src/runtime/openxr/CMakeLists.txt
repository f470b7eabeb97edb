find_package(OpenXR REQUIRED GLOBAL)

# The system's shared loader is opened at run time on Linux. One that a package manager or a parent project builds is
# linked, so that a program with OpenXR calls of its own shares it.
get_target_property(loader_type OpenXR::openxr_loader TYPE)
get_target_property(loader_is_imported OpenXR::openxr_loader IMPORTED)
set(loader OpenXR::openxr_loader)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND loader_type STREQUAL SHARED_LIBRARY AND loader_is_imported)
    set(loader OpenXR::headers)
    set_source_files_properties(loader.cpp PROPERTIES
                                COMPILE_DEFINITIONS VERGENCE_OPENXR_LOADER="libopenxr_loader.so.1")
endif()

vergence_module(runtime_openxr IN vergence
    USES runtime
    USES_IF_BUILT graphics_d3d11 graphics_d3d12 graphics_direct3d graphics_opengl graphics_vulkan
    HEADERS openxr.hpp
    SOURCES action_bindings.cpp actions.cpp calls.cpp clock.cpp connection.cpp graphics_binding.cpp
            hand_trackers.cpp instance.cpp layer_list.cpp loader.cpp messages.cpp openxr_runtime.cpp
            refresh_rate.cpp shared_devices.cpp space_batch.cpp spaces.cpp swapchain.cpp
    LINKS ${loader})
target_compile_definitions(vergence.runtime_openxr INTERFACE VERGENCE_WITH_OPENXR)
foreach(api d3d11 d3d12 opengl vulkan)
    if(TARGET vergence.graphics_${api})
        target_sources(vergence.runtime_openxr PRIVATE ${api}_binding.cpp)
    endif()
endforeach()
if(TARGET vergence.graphics_direct3d)
    target_sources(vergence.runtime_openxr PRIVATE direct3d_adapter.cpp)
endif()
