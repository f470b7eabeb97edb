vergence_test(interact_tests
    SOURCES bare_hands_test.cpp clutch_test.cpp hand_mesh_test.cpp holding_test.cpp interaction_test.cpp
            mechanism_test.cpp moving_test.cpp remote_test.cpp
    LIBRARIES test_allocations vergence::vergence)
