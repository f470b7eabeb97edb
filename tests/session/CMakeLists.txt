add_library(test_program STATIC program.cpp room.cpp vulkan_painter.cpp)
target_include_directories(test_program PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_program PUBLIC test_support vergence::vergence)
include(OpenGl.cmake)
foreach(api d3d11 d3d12)
    string(TOUPPER ${api} name)
    if(VERGENCE_${name})
        target_sources(test_program PRIVATE ${api}_painter.cpp)
        target_compile_definitions(test_program PRIVATE WITH_${name})
        target_link_libraries(test_program PUBLIC ${api} d3dcompiler dxgi dxguid)
    endif()
endforeach()
vergence_shaders(test_program patch.vert patch.frag)
vergence_target(test_program)

vergence_test(session_tests
    SOURCES contract_test.cpp foveation_test.cpp hands_test.cpp overlay_test.cpp simulator_test.cpp steady_test.cpp
            transition_test.cpp video_test.cpp
    LIBRARIES test_allocations test_command test_program
    # Under Wine there is always a runtime, which the case about having none cannot bear.
    WINE_GROUPS Monado/* MonadoWgl/* MonadoD3d11/* MonadoD3d12/* OpenVr*/*
                -Monado/*:MonadoWgl/*:MonadoD3d1*:OpenVr*/*:Simulator.IsNeverAFallback)
target_include_directories(session_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(TARGET test_personalities)
    target_sources(session_tests PRIVATE ../openxr/chosen_personality.cpp)
    target_link_options(session_tests PRIVATE LINKER:--wrap=_ZN4test11monado_roomEv)
    target_link_libraries(session_tests PRIVATE test_personalities)
endif()

if(TARGET test_openvr)
    target_link_libraries(session_tests PRIVATE test_openvr)
    set_source_files_properties(contract_test.cpp PROPERTIES COMPILE_DEFINITIONS WITH_STEAM_ROOM)
endif()
