vergence_test(platform_tests SOURCES file_test.cpp processes_test.cpp LIBRARIES vergence::vergence)
target_include_directories(platform_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
