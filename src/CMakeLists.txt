include(${PROJECT_SOURCE_DIR}/cmake/Module.cmake)

# vergence_library(TARGET ALIAS FOLDER...): one that programs link, made of the modules in those folders.
function(vergence_library target alias)
    add_library(${target} STATIC)
    add_library(vergence::${alias} ALIAS ${target})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    foreach(folder IN LISTS ARGN)
        # A folder that has an option of its name, such as VERGENCE_VULKAN, is left out if that is off.
        cmake_path(GET folder FILENAME name)
        string(TOUPPER VERGENCE_${name} option)
        if(NOT DEFINED ${option} OR ${option})
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()

vergence_library(vergence_core core base space input body interaction shapes)
if(VERGENCE_CORE_ONLY)
    return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

vergence_library(vergence vergence
    platform run_link
    graphics graphics/direct3d graphics/d3d11 graphics/d3d12 graphics/opengl graphics/vulkan
    runtime recording runtime/openvr runtime/openxr runtime/simulator runtime/choice
    scene overlay hands transition timing window_content
    session)
target_link_libraries(vergence PUBLIC vergence::core)

if(VERGENCE_BUILD_UI)
    vergence_library(vergence_ui ui ui)
    target_link_libraries(vergence_ui PUBLIC vergence::vergence)
endif()
if(VERGENCE_BUILD_WINDOW)
    vergence_library(vergence_window window window)
    target_link_libraries(vergence_window PUBLIC vergence::vergence)
endif()
