add_library(vergence_c SHARED
    calls.cpp direct3d.cpp frame.cpp graphics.cpp input.cpp interaction.cpp menu.cpp overlay.cpp session.cpp
    simulator.cpp transition.cpp)
add_library(vergence::c ALIAS vergence_c)
target_link_libraries(vergence_c PRIVATE vergence::ui)
target_include_directories(vergence_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(vergence_c PRIVATE ${PROJECT_SOURCE_DIR}/src)
vergence_target(vergence_c)
# A function for an API that is left out has no use for its arguments.
set_source_files_properties(direct3d.cpp graphics.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-unused-parameter>)
set_target_properties(vergence_c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 INTERFACE_COMPILE_FEATURES ""
                                            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
foreach(api VULKAN OPENGL DIRECT3D D3D11 D3D12)
    if(VERGENCE_${api})
        target_compile_definitions(vergence_c PRIVATE VERGENCE_WITH_${api})
    endif()
endforeach()

if(WIN32)
    target_compile_definitions(vergence_c PRIVATE "VG_API=__declspec(dllexport)")
else()
    # It is never unloaded, since a call to a runtime that was given up on may still return.
    target_link_options(vergence_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                           LINKER:--as-needed LINKER:-z,nodelete)
endif()
