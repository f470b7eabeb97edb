# The OpenXR runtime of Windows programs under Wine. It passes their calls to the Linux runtime, and copies each image
# that they release through the CPU. It is Linux code, so it is a project of its own; scripts/with-wine builds it.
#
# Formats, bind flags and the adapter are its own choices, and no evidence of what a Windows runtime does. It has no
# multisampled or cube swapchains, and copies neither depth nor mip levels above 0.
cmake_minimum_required(VERSION 3.25)
project(openxr_bridge LANGUAGES CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
find_path(WINE_HEADERS d3d12.h PATHS /usr/include/wine/wine/windows /usr/include/wine/windows REQUIRED)
find_program(WINE_CXX NAMES wineg++ wineg++-stable PATHS /usr/lib/wine REQUIRED)

add_library(parts OBJECT
    clock.cpp d3d11.cpp d3d12.cpp entry.cpp frame.cpp instance.cpp linux_device.cpp opengl.cpp session.cpp
    swapchain.cpp vulkan.cpp)
target_compile_features(parts PRIVATE cxx_std_20)
target_compile_options(parts PRIVATE -Wall -Wextra -Werror -Wno-missing-field-initializers)
target_include_directories(parts SYSTEM PRIVATE ${WINE_HEADERS})
set_target_properties(parts PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_custom_command(
    OUTPUT openxr_bridge.dll.so
    COMMAND ${WINE_CXX} -m64 -shared $<TARGET_OBJECTS:parts> ${PROJECT_SOURCE_DIR}/bridge.spec -o openxr_bridge.dll.so
            -ldxgi -lopengl32 -lopenxr_loader -l:libvulkan.so
    DEPENDS parts $<TARGET_OBJECTS:parts> bridge.spec
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(bridge ALL DEPENDS openxr_bridge.dll.so)
configure_file(openxr_bridge.json . COPYONLY)
