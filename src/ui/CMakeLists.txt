pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

vergence_module(ui IN vergence_ui
    USES session
    HEADERS panel.hpp settings.hpp settings_menu.hpp
    SOURCES imgui_context.cpp laser.cpp list_painter.cpp menu_page.cpp panel.cpp panel_mouse.cpp safe_file_posix.cpp
            settings.cpp settings_menu.cpp settings_saver.cpp theme.cpp timing_graph.cpp
    LINKS PkgConfig::imgui)

# ImGui is public, since a program's widgets must call the very same one.
target_link_libraries(vergence_ui PUBLIC PkgConfig::imgui)
