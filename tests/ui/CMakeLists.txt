vergence_test(ui_tests
    SOURCES keyboard_test.cpp menu_desktop_test.cpp menu_effects_test.cpp menu_input_test.cpp menu_pages_test.cpp
            menu_picture_test.cpp panel_test.cpp pointing_test.cpp settings_test.cpp
    LIBRARIES vergence::ui vergence::window test_allocations test_command test_program)
target_include_directories(ui_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

# A program whose ImGui is nothing like the system's. Any call from the library would collide with it, or abort.
vergence_test(other_imgui_tests SOURCES other_imgui_test.cpp LIBRARIES vergence::ui test_program)
target_compile_definitions(other_imgui_tests PRIVATE VERGENCE_UI_LIBRARY="$<TARGET_FILE:vergence_ui>"
                                                     NM="${CMAKE_NM}")
