find_package(OpenGL REQUIRED COMPONENTS EGL GLX OpenGL)
find_package(X11 REQUIRED)

add_library(test_program STATIC
    opengl_context.cpp opengl_painter.cpp opengl_state.cpp program.cpp room.cpp vulkan_painter.cpp)
target_include_directories(test_program PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_program PUBLIC OpenGL::OpenGL test_support vergence::vergence
                                   PRIVATE OpenGL::EGL OpenGL::GLX X11::X11)
vergence_shaders(test_program patch.vert patch.frag)
vergence_target(test_program)

vergence_test(session_tests
    SOURCES contract_test.cpp overlay_test.cpp simulator_test.cpp steady_test.cpp transition_test.cpp
    LIBRARIES test_allocations test_command test_program)
target_include_directories(session_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

target_sources(session_tests PRIVATE ../openxr/chosen_personality.cpp)
target_link_options(session_tests PRIVATE LINKER:--wrap=_ZN4test11monado_roomEv)
target_link_libraries(session_tests PRIVATE test_personalities)

if(TARGET test_openvr)
    target_link_libraries(session_tests PRIVATE test_openvr)
    set_source_files_properties(contract_test.cpp PROPERTIES COMPILE_DEFINITIONS WITH_STEAM_ROOM)
endif()
