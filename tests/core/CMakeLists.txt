vergence_test(core_tests SOURCES headset_test.cpp layers_test.cpp space_test.cpp LIBRARIES vergence::vergence)
target_include_directories(core_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
