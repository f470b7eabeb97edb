if(NOT VERGENCE_D3D11)
    return()
endif()

if(NOT VERGENCE_D3D12)  # Otherwise its tests define the spy.
    include(../openxr/Spy.cmake)
endif()

vergence_test(d3d11_tests
    SOURCES drawing_test.cpp refusal_test.cpp runtime_test.cpp viewer_test.cpp
    LIBRARIES test_command test_openxr_spy test_program)
target_include_directories(d3d11_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(d3d11_tests PRIVATE D3D11_VIEWER="$<TARGET_FILE:example_d3d11_viewer>")
add_dependencies(d3d11_tests example_d3d11_viewer)
