if(NOT VERGENCE_OPENVR_INCLUDE_DIR)
    message(FATAL_ERROR "VERGENCE_OPENVR needs openvr.h: run scripts/fetch-openvr, or set VERGENCE_OPENVR_INCLUDE_DIR")
endif()

vergence_module(runtime_openvr IN vergence
    USES runtime
    USES_IF_BUILT graphics_d3d11 graphics_d3d12 graphics_opengl graphics_vulkan
    SOURCES actions.cpp client.cpp connection.cpp devices.cpp eye_submitter.cpp installation.cpp layer_submitter.cpp
            manifest.cpp motors.cpp openvr_runtime.cpp overlay_handle.cpp panels.cpp texture_binding.cpp tracking.cpp)
target_compile_definitions(vergence.runtime_openvr INTERFACE VERGENCE_WITH_OPENVR)
foreach(api d3d11 d3d12 opengl vulkan)
    if(TARGET vergence.graphics_${api})
        target_sources(vergence.runtime_openvr PRIVATE ${api}_binding.cpp)
    endif()
endforeach()
target_include_directories(vergence.runtime_openvr SYSTEM PRIVATE ${VERGENCE_OPENVR_INCLUDE_DIR})

# The function tables, for whichever version of OpenVR's headers this is.
set(c_header ${VERGENCE_OPENVR_INCLUDE_DIR}/openvr_capi.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${c_header})
file(READ ${c_header} c_api)
set(tables "")
foreach(interface Chaperone Compositor Input Overlay System)
    string(REGEX MATCH "struct VR_IVR${interface}_FnTable[^}]*" table "${c_api}")
    string(REGEX MATCHALL "CALLTYPE \\*[A-Za-z0-9_]+" members "${table}")
    list(TRANSFORM members REPLACE ".*\\*(.+)" "    Function<&vr::IVR${interface}::\\1> \\1")
    list(JOIN members ";\n" members)
    string(APPEND tables "\nstruct ${interface} {\n${members};\n};\n")
endforeach()
configure_file(tables.hpp.in include/runtime/openvr/tables.hpp @ONLY)

# Nothing links the library. A fetched one goes where programs look first, in the build tree and when installed.
if(VERGENCE_OPENVR_LIBRARY STREQUAL ${fetched_openvr}/lib/libopenvr_api.so)
    file(COPY ${fetched_openvr}/lib/ DESTINATION ${PROJECT_BINARY_DIR}/lib/vergence)
    install(DIRECTORY ${fetched_openvr}/lib/ DESTINATION lib/vergence)
endif()
