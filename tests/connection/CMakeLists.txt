vergence_test(connection_tests SOURCES control_thread_test.cpp refusal_test.cpp silent_runtime_test.cpp
              LIBRARIES test_openxr_spy test_program)
