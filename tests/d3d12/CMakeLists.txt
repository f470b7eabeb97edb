if(NOT VERGENCE_D3D12)
    return()
endif()

include(../openxr/Spy.cmake)

vergence_test(d3d12_tests
    SOURCES drawing_test.cpp refusal_test.cpp runtime_test.cpp state_checker.cpp
    LIBRARIES test_openxr_spy test_program)
target_include_directories(d3d12_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
