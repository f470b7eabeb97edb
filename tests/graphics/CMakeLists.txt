vergence_test(graphics_tests SOURCES opengl_test.cpp seam_test.cpp LIBRARIES test_program)
target_include_directories(graphics_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
