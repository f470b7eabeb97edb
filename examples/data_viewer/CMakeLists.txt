find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(OpenGL REQUIRED)
find_path(VERGENCE_GL_HEADERS GL/glext.h REQUIRED)

add_library(data_viewer_parts STATIC meshes.cpp plot.cpp scan.cpp window.cpp)
target_include_directories(data_viewer_parts SYSTEM PUBLIC ${VERGENCE_GL_HEADERS})
target_link_libraries(data_viewer_parts PUBLIC glfw glm::glm OpenGL::GL)
vergence_use_stb(data_viewer_parts)
vergence_target(data_viewer_parts)

# The program as it was before VR. It neither sees nor links Vergence.
add_executable(example_data_viewer_desktop main.cpp)
target_link_libraries(example_data_viewer_desktop PRIVATE data_viewer_parts)
vergence_target(example_data_viewer_desktop)

add_executable(example_data_viewer main.cpp)
target_compile_definitions(example_data_viewer PRIVATE WITH_VR)
target_link_libraries(example_data_viewer PRIVATE data_viewer_parts vergence::vergence)
vergence_target(example_data_viewer)

add_test(NAME Example.DataViewerGainsVrIn40Lines
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/vr-lines ${CMAKE_CURRENT_SOURCE_DIR} 40)
