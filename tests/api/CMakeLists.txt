add_executable(global_session global_session.cpp)
target_link_libraries(global_session PRIVATE test_program)
vergence_target(global_session)

vergence_test(api_tests
    SOURCES callback_test.cpp lifetime_test.cpp log_test.cpp property_test.cpp queue_lock_test.cpp random_program.cpp
            value_test.cpp
    LIBRARIES test_command test_program vergence::ui)
target_compile_definitions(api_tests PRIVATE GLOBAL_SESSION="$<TARGET_FILE:global_session>")
add_dependencies(api_tests global_session)
