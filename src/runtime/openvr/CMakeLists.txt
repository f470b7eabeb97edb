if(NOT VERGENCE_OPENVR_INCLUDE_DIR)
    message(FATAL_ERROR "VERGENCE_OPENVR needs openvr.h: run scripts/fetch-openvr, or set VERGENCE_OPENVR_INCLUDE_DIR")
endif()

vergence_module(runtime_openvr IN vergence
    USES runtime
    USES_IF_BUILT graphics_opengl graphics_vulkan
    SOURCES actions.cpp client.cpp connection.cpp devices.cpp eye_submitter.cpp layer_submitter.cpp manifest.cpp
            motors.cpp openvr_runtime.cpp overlay_handle.cpp panels.cpp texture_binding.cpp tracking.cpp)
target_compile_definitions(vergence.runtime_openvr INTERFACE VERGENCE_WITH_OPENVR)
foreach(api opengl vulkan)
    if(TARGET vergence.graphics_${api})
        target_sources(vergence.runtime_openvr PRIVATE ${api}_binding.cpp)
    endif()
endforeach()
target_include_directories(vergence.runtime_openvr SYSTEM PRIVATE ${VERGENCE_OPENVR_INCLUDE_DIR})

# A runtime's objects have the layout of the header's classes without being of them, which UBSan would report.
target_compile_options(vergence.runtime_openvr PRIVATE $<$<BOOL:${VERGENCE_SANITIZE}>:-fno-sanitize=vptr>)

# Nothing links the library. A fetched one goes where programs look first, in the build tree and when installed.
if(VERGENCE_OPENVR_LIBRARY STREQUAL ${fetched_openvr}/lib/libopenvr_api.so)
    file(COPY ${fetched_openvr}/lib/ DESTINATION ${PROJECT_BINARY_DIR}/lib/vergence)
    install(DIRECTORY ${fetched_openvr}/lib/ DESTINATION lib/vergence)
endif()
