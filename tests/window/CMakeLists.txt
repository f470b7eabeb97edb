vergence_test(window_tests SOURCES window_test.cpp LIBRARIES vergence::window glfw test_program)
target_sources(test_program PRIVATE ../session/opengl_context_posix.cpp)
