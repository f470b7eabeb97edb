vergence_module(ui IN vergence_ui
    USES graphics run_link
    HEADERS keyboard.hpp menu_item.hpp panel.hpp settings.hpp settings_menu.hpp
    SOURCES display_page.cpp keyboard.cpp menu_page.cpp menu_sheet.cpp menu_text.cpp menu_widgets.cpp mesh_painter.cpp
            panel.cpp panel_cursors.cpp panel_mouse.cpp panel_shapes.cpp panel_surface.cpp settings.cpp
            settings_menu.cpp settings_saver.cpp timing_graph.cpp)

# It sees the session only through the public headers.
target_include_directories(vergence.ui PRIVATE ${PROJECT_SOURCE_DIR}/include)

# The library never calls Dear ImGui. This one is for programs that have none of their own.
vergence_find_imgui()
target_link_libraries(vergence_ui INTERFACE vergence::imgui)
