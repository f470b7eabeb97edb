# Finds the dependencies that have no CMake package of their own on Debian. Each can be supplied instead, by a parent
# project or on the command line. This file is installed, and `find_package(vergence)` uses it too.

# Gives `target` stb's headers: those of the target that VERGENCE_STB names, or those in VERGENCE_STB_INCLUDE_DIR.
function(vergence_use_stb target)
    if(VERGENCE_STB)
        target_link_libraries(${target} PRIVATE ${VERGENCE_STB})
    else()
        find_path(VERGENCE_STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)
        target_include_directories(${target} SYSTEM PRIVATE ${VERGENCE_STB_INCLUDE_DIR})
    endif()
endfunction()

# Sets VERGENCE_FONT to a TrueType file, unless it is set.
function(vergence_find_font)
    find_file(VERGENCE_FONT DejaVuSans.ttf PATHS /usr/share/fonts REQUIRED CMAKE_FIND_ROOT_PATH_BOTH
              PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype share/dejavu-fonts)
endfunction()

# Makes `vergence::imgui`, the Dear ImGui that `vergence::ui` brings to a program. It is the first there is of:
# - the target that VERGENCE_IMGUI names; or nothing, if that is OFF;
# - a target `imgui::imgui` or `imgui`, even one that is made later;
# - VERGENCE_IMGUI_INCLUDE_DIR and VERGENCE_IMGUI_LIBRARY, which are looked for on the system.
function(vergence_find_imgui)
    if(TARGET vergence::imgui)
        return()
    endif()
    add_library(vergence::imgui INTERFACE IMPORTED GLOBAL)
    if(DEFINED VERGENCE_IMGUI)
        if(VERGENCE_IMGUI)
            target_link_libraries(vergence::imgui INTERFACE ${VERGENCE_IMGUI})
        endif()
        return()
    endif()

    add_library(vergence::system_imgui INTERFACE IMPORTED GLOBAL)
    set(otherwise $<IF:$<TARGET_EXISTS:imgui>,imgui,vergence::system_imgui>)
    target_link_libraries(vergence::imgui INTERFACE $<IF:$<TARGET_EXISTS:imgui::imgui>,imgui::imgui,${otherwise}>)

    find_path(VERGENCE_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
    find_library(VERGENCE_IMGUI_LIBRARY imgui)
    if(NOT VERGENCE_IMGUI_INCLUDE_DIR OR NOT VERGENCE_IMGUI_LIBRARY)
        return()
    endif()
    target_link_libraries(vergence::system_imgui INTERFACE ${VERGENCE_IMGUI_LIBRARY})
    find_library(VERGENCE_STB_LIBRARY stb)  # Debian's ImGui needs it.
    if(VERGENCE_STB_LIBRARY)
        target_link_libraries(vergence::system_imgui INTERFACE ${VERGENCE_STB_LIBRARY})
    endif()
    if(MSVC)
        target_include_directories(vergence::system_imgui INTERFACE ${VERGENCE_IMGUI_INCLUDE_DIR})
    else()
        # Searched last, so that a program's own <imgui.h> is found first.
        target_compile_options(vergence::system_imgui INTERFACE
                               $<$<COMPILE_LANGUAGE:CXX>:-idirafter${VERGENCE_IMGUI_INCLUDE_DIR}>)
    endif()
endfunction()
