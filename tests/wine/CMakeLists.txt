vergence_test(command_tests SOURCES command_test.cpp LIBRARIES test_command vergence::ui)
target_compile_definitions(command_tests PRIVATE SEEDS="${PROJECT_SOURCE_DIR}/tests/fuzz/seeds")

# Each program needs only the DLLs that come with Windows.
add_test(NAME Windows.ProgramsNeedNoDllFromElsewhere
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-imports ${CMAKE_OBJDUMP} $<TARGET_FILE:vergence_command>
                 $<TARGET_FILE:example_data_viewer> $<TARGET_FILE:example_render_thread>)
