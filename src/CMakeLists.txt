find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)

# It is all headers, so a program that links the installed libraries does not need it.
set(json $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

add_library(vergence_core STATIC
    base/error.cpp
    base/log.cpp
    space/headset_file.cpp
    base/json.cpp
    base/text_file.cpp
    input/bindings.cpp
    input/bindings_file.cpp
    input/controller_slot.cpp
    input/controls.cpp
    input/device_place.cpp
    input/haptics.cpp
    input/input.cpp
    input/profile_table.cpp
    input/profiles.cpp
    interaction/hand_grasp.cpp
    input/hand_joints.cpp
    interaction/hand_pointer.cpp
    interaction/interaction.cpp
    interaction/motion_history.cpp
    transition/load_runner.cpp
    overlay/mouse_tracker.cpp
    overlay/overlay_placement.cpp
    space/panel_shape.cpp
    transition/timeline.cpp
    space/built_in_headsets.cpp
    space/culling.cpp
    input/device.cpp
    space/frustum.cpp
    space/hidden_area.cpp
    space/pose.cpp
    space/rig.cpp
    space/stereo_layout.cpp)
add_library(vergence::core ALIAS vergence_core)
target_include_directories(vergence_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(vergence_core PUBLIC glm::glm tl::expected
                                    PRIVATE fmt::fmt ${json} Threads::Threads)
vergence_target(vergence_core)
add_subdirectory(body)

if(VERGENCE_CORE_ONLY)
    return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
find_package(OpenXR REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Vulkan REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_file(VERGENCE_FONT DejaVuSans.ttf PATHS /usr/share/fonts REQUIRED
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype)

add_library(vergence STATIC
    platform/launch_posix.cpp
    platform/shared_library_posix.cpp
    platform/temporary_folder_posix.cpp
    runtime/choice/choice.cpp
    graphics/compositor.cpp
    graphics/canvas.cpp
    graphics/font.cpp)
add_library(vergence::vergence ALIAS vergence)
target_include_directories(vergence PRIVATE .)
target_compile_definitions(vergence PRIVATE VERGENCE_VERSION="${PROJECT_VERSION}")
target_link_libraries(vergence PUBLIC vergence::core Vulkan::Vulkan
                               PRIVATE fmt::fmt ${json} OpenXR::openxr_loader PkgConfig::stb Threads::Threads
                                       ${CMAKE_DL_LIBS})
vergence_shaders(vergence graphics/vulkan/mesh.vert graphics/vulkan/mesh.frag)
vergence_embed(vergence ${VERGENCE_FONT} font)
set_source_files_properties(text/font.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
vergence_target(vergence)
add_subdirectory(graphics)
add_subdirectory(runtime/openxr)
add_subdirectory(runtime/openvr)
add_subdirectory(runtime/simulator)
add_subdirectory(session)

if(VERGENCE_BUILD_WINDOW)
    find_package(glfw3 3.3 REQUIRED)
    find_package(OpenGL REQUIRED)

    add_library(vergence_window STATIC
        window/mouse_arm.cpp
        window/control_keys.cpp
        window/desktop_window.cpp
        window/legend.cpp
        window/simulator_controls.cpp
        window/window.cpp)
    add_library(vergence::window ALIAS vergence_window)
    target_include_directories(vergence_window PRIVATE .)
    target_link_libraries(vergence_window PUBLIC vergence::vergence
                                          PRIVATE glfw ${json} OpenGL::GL Threads::Threads)
    vergence_target(vergence_window)
endif()

if(VERGENCE_BUILD_UI)
    add_subdirectory(ui)
endif()
