find_package(nlohmann_json REQUIRED)

vergence_test(play_tests SOURCES play_test.cpp
              LIBRARIES nlohmann_json::nlohmann_json test_allocations test_command viewer_demo)
