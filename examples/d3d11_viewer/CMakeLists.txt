if(NOT VERGENCE_D3D11)
    return()
endif()
find_package(glm REQUIRED)

add_library(d3d11_viewer_parts STATIC chart.cpp window.cpp)
target_link_libraries(d3d11_viewer_parts PUBLIC glm::glm PRIVATE d3d11 d3dcompiler)
vergence_target(d3d11_viewer_parts)

# The program as it was before VR. It neither sees nor links Vergence.
add_executable(example_d3d11_viewer_desktop main.cpp)
target_link_libraries(example_d3d11_viewer_desktop PRIVATE d3d11_viewer_parts)
vergence_target(example_d3d11_viewer_desktop)

add_executable(example_d3d11_viewer main.cpp)
target_compile_definitions(example_d3d11_viewer PRIVATE WITH_VR)
target_link_libraries(example_d3d11_viewer PRIVATE d3d11_viewer_parts vergence::vergence)
vergence_target(example_d3d11_viewer)

add_test(NAME Example.D3d11ViewerGainsVrIn40Lines
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/vr-lines ${CMAKE_CURRENT_SOURCE_DIR} 40)
