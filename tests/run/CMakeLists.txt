vergence_test(run_tests SOURCES run_test.cpp LIBRARIES test_command)
target_compile_definitions(run_tests PRIVATE HELLO="$<TARGET_FILE:example_c_hello>"
                                             LEAST_VR="$<TARGET_FILE:example_least_vr>"
                                             POSE_LOG="$<TARGET_FILE:example_pose_log>")
add_dependencies(run_tests example_c_hello example_least_vr example_pose_log)
if(NOT WIN32)
    target_sources(run_tests PRIVATE desktop_test.cpp)
endif()
