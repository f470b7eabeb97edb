vergence_test(interact_tests SOURCES interaction_test.cpp remote_test.cpp LIBRARIES vergence::vergence)
