find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(tinyxml2 REQUIRED IMPORTED_TARGET tinyxml2)

vergence_test(input_tests
              SOURCES bindings_test.cpp events_test.cpp grip_force_test.cpp haptics_test.cpp property_test.cpp
                      registry_test.cpp simulated_sensors_test.cpp
              LIBRARIES nlohmann_json::nlohmann_json PkgConfig::tinyxml2 rapidcheck vergence::vergence)
target_include_directories(input_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
