add_executable(example_least_vr main.cpp)
target_compile_definitions(example_least_vr PRIVATE WITH_VR)
target_link_libraries(example_least_vr PRIVATE data_viewer_parts vergence::vergence)
vergence_target(example_least_vr)

add_test(NAME Example.StereoWithControllersTakes15Lines
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/vr-lines ${CMAKE_CURRENT_SOURCE_DIR} 15)
