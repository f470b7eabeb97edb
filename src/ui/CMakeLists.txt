vergence_find_imgui()

vergence_module(ui IN vergence_ui
    USES session
    HEADERS panel.hpp settings.hpp settings_menu.hpp
    SOURCES imgui_context.cpp laser.cpp list_painter.cpp menu_page.cpp panel.cpp panel_mouse.cpp safe_file_posix.cpp
            settings.cpp settings_menu.cpp settings_saver.cpp theme.cpp timing_graph.cpp
    LINKS vergence::imgui)

# ImGui is public, since a program's widgets must call the very same one.
target_link_libraries(vergence_ui PUBLIC vergence::imgui)
