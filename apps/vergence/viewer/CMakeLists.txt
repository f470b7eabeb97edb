add_library(viewer_app STATIC
    exhibit.cpp exhibit_controls.cpp loading_backdrop.cpp rig_anchor.cpp scene_source.cpp scene_switcher.cpp view.cpp
    viewer.cpp viewer_menu.cpp)
target_link_libraries(viewer_app PUBLIC vergence::ui viewer_cli viewer_gltf viewer_demo PRIVATE fmt::fmt)
vergence_target(viewer_app)
