vergence_test(window_tests SOURCES window_test.cpp LIBRARIES vergence::window glfw test_program)
