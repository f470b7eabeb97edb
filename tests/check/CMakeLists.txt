find_package(nlohmann_json REQUIRED)

vergence_test(check_tests SOURCES check_test.cpp frozen_runtime_test.cpp
              LIBRARIES nlohmann_json::nlohmann_json test_command viewer_check)

if(VERGENCE_OPENVR)
    find_package(glm REQUIRED)
    find_package(Vulkan REQUIRED)
    add_library(planted_faults MODULE planted_faults.cpp)
    set_target_properties(planted_faults PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    target_include_directories(planted_faults PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(planted_faults PRIVATE steamvr_mock Vulkan::Vulkan glm::glm)
    vergence_target(planted_faults)
    add_dependencies(check_tests planted_faults)
    target_compile_definitions(check_tests PRIVATE PLANTED_FAULTS="$<TARGET_FILE:planted_faults>"
                                                   STEAMVR_MOCK="$<TARGET_FILE_DIR:steamvr_mock>/../..")
endif()
