vergence_test(compatibility_tests SOURCES version_1_test.cpp LIBRARIES test_command vergence::ui)
target_compile_definitions(compatibility_tests PRIVATE VERSION_1_FILES="${CMAKE_CURRENT_SOURCE_DIR}/version_1")
