vergence_test(opengl_tests SOURCES context_test.cpp drawing_test.cpp es_test.cpp
              LIBRARIES test_openxr_spy test_program vergence::ui vergence::window)

# The example's own object code, telling of each vibration that Monado is asked for.
add_executable(data_viewer_felt felt.cpp $<TARGET_OBJECTS:example_data_viewer>)
target_link_libraries(data_viewer_felt PRIVATE data_viewer_parts test_openxr_spy vergence::vergence)
vergence_target(data_viewer_felt)

vergence_test(data_viewer_tests SOURCES data_viewer_test.cpp LIBRARIES test_command test_program)
target_compile_definitions(data_viewer_tests PRIVATE DATA_VIEWER="$<TARGET_FILE:data_viewer_felt>"
                                                     LEAST_VR="$<TARGET_FILE:example_least_vr>")
add_dependencies(data_viewer_tests data_viewer_felt example_least_vr)

add_test(NAME OpenGl.IsNotLinkedIntoAVulkanProgram COMMAND ${CMAKE_READELF} --dynamic $<TARGET_FILE:example_stereo_picture>)
set_tests_properties(OpenGl.IsNotLinkedIntoAVulkanProgram PROPERTIES PASS_REGULAR_EXPRESSION "NEEDED[^\n]*libc\\.so"
                     FAIL_REGULAR_EXPRESSION "lib(GL|EGL|OpenGL|X11)")
