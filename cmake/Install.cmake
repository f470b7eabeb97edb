# The libraries as packages for CMake and pkg-config. Both find their files from where they are, so an install can move.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vergence)
set(components "")
file(RELATIVE_PATH up_to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# vergence_install(TARGET COMPONENT ABOUT text REQUIRES pkg-config names... CFLAGS flags... LIBS flags...)
function(vergence_install target component)
    if(NOT TARGET ${target})
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 2 arg "" ABOUT "REQUIRES;CFLAGS;LIBS")
    set(components ${components} ${component} PARENT_SCOPE)

    set_target_properties(${target} PROPERTIES EXPORT_NAME ${component})
    install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target} NAMESPACE vergence:: FILE targets_${component}.cmake DESTINATION ${package_dir})

    if(WIN32)
        return()  # The pkg-config files name Linux's libraries.
    endif()
    string(REPLACE _ - package ${target})
    list(JOIN arg_REQUIRES ", " requires)
    list(JOIN arg_CFLAGS " " cflags)
    list(JOIN arg_LIBS " " libs)
    configure_file(cmake/vergence.pc.in ${package}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Not `Requires: imgui`, which would put that one's headers before a program's own.
if(VERGENCE_IMGUI_INCLUDE_DIR AND VERGENCE_IMGUI_LIBRARY)
    set(imgui_cflags -idirafter${VERGENCE_IMGUI_INCLUDE_DIR})
    cmake_path(GET VERGENCE_IMGUI_LIBRARY PARENT_PATH imgui_folder)
    set(imgui_libs -L${imgui_folder} -limgui)
    if(VERGENCE_STB_LIBRARY)
        list(APPEND imgui_libs -lstb)
    endif()
endif()

vergence_install(vergence_core core ABOUT "Poses, input, IK and interaction for VR" REQUIRES fmt LIBS -pthread)
set(loaders "")
foreach(loader OpenXR Vulkan)
    string(TOUPPER VERGENCE_${loader} option)
    if(${option})
        list(APPEND loaders ${loader})
    endif()
endforeach()
string(TOLOWER "${loaders}" loader_packages)
vergence_install(vergence vergence ABOUT ${PROJECT_DESCRIPTION} REQUIRES vergence-core ${loader_packages} LIBS -ldl)
vergence_install(vergence_ui ui ABOUT "Dear ImGui panels and a settings menu in VR" REQUIRES vergence
                 CFLAGS ${imgui_cflags} LIBS ${imgui_libs})
vergence_install(vergence_window window ABOUT "The simulator's and the mirror's windows" REQUIRES vergence glfw3 gl x11)
vergence_install(vergence_c c ABOUT "Vergence's C API")

install(DIRECTORY include/vergence TYPE INCLUDE)
install(FILES LICENSE README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(FILES /usr/share/doc/fonts-dejavu-core/copyright TYPE DOC RENAME LICENSE.dejavu OPTIONAL)
cmake_path(REPLACE_FILENAME VERGENCE_FONT copyright OUTPUT_VARIABLE font_license)  # Where the vcpkg port puts it.
install(FILES ${font_license} TYPE DOC RENAME LICENSE.dejavu OPTIONAL)
install(DIRECTORY docs TYPE DOC)

configure_file(cmake/vergence-config.cmake.in vergence-config.cmake @ONLY)
write_basic_package_version_file(vergence-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/vergence-config.cmake ${PROJECT_BINARY_DIR}/vergence-config-version.cmake
              cmake/Dependencies.cmake
        DESTINATION ${package_dir})
