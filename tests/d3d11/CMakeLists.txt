if(NOT VERGENCE_D3D11)
    return()
endif()

vergence_test(d3d11_tests SOURCES drawing_test.cpp refusal_test.cpp viewer_test.cpp LIBRARIES test_command test_program)
target_include_directories(d3d11_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(d3d11_tests PRIVATE D3D11_VIEWER="$<TARGET_FILE:example_d3d11_viewer>")
add_dependencies(d3d11_tests example_d3d11_viewer)
