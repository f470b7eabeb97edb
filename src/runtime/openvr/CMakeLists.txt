set(fetched ${PROJECT_SOURCE_DIR}/build/openvr)
find_path(VERGENCE_OPENVR_INCLUDE_DIR openvr.h HINTS ${fetched}/include PATH_SUFFIXES openvr)
find_library(VERGENCE_OPENVR_LIBRARY openvr_api HINTS ${fetched}/lib)
string(COMPARE NOTEQUAL "${VERGENCE_OPENVR_INCLUDE_DIR}" VERGENCE_OPENVR_INCLUDE_DIR-NOTFOUND found)
option(VERGENCE_OPENVR "Build the OpenVR runtime, which needs OpenVR's header" ${found})

if(NOT VERGENCE_OPENVR)
    vergence_module(runtime_openvr IN vergence USES runtime graphics_vulkan SOURCES left_out.cpp)
    return()
elseif(NOT found)
    message(FATAL_ERROR "VERGENCE_OPENVR needs openvr.h: run scripts/fetch-openvr, or set VERGENCE_OPENVR_INCLUDE_DIR")
endif()

vergence_module(runtime_openvr IN vergence
    USES runtime graphics_opengl graphics_vulkan
    SOURCES actions.cpp client.cpp connection.cpp devices.cpp eye_submitter.cpp layer_submitter.cpp manifest.cpp
            openvr_runtime.cpp overlay_handle.cpp panels.cpp texture_binding.cpp tracking.cpp vulkan_binding.cpp)
target_include_directories(vergence.runtime_openvr SYSTEM PRIVATE ${VERGENCE_OPENVR_INCLUDE_DIR})

# A runtime's objects have the layout of the header's classes without being of them, which UBSan would report.
target_compile_options(vergence.runtime_openvr PRIVATE $<$<BOOL:${VERGENCE_SANITIZE}>:-fno-sanitize=vptr>)

# Nothing links the library. A fetched one goes where programs look first, in the build tree and when installed.
if(VERGENCE_OPENVR_LIBRARY STREQUAL ${fetched}/lib/libopenvr_api.so)
    file(COPY ${fetched}/lib/ DESTINATION ${PROJECT_BINARY_DIR}/lib/vergence)
    install(DIRECTORY ${fetched}/lib/ DESTINATION lib/vergence)
endif()
