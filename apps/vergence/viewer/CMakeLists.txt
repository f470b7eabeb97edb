add_library(viewer_app STATIC
    backdrop.cpp destination.cpp footing.cpp places.cpp site.cpp view.cpp viewer.cpp viewer_menu.cpp)
target_link_libraries(viewer_app PUBLIC vergence::ui viewer_cli viewer_gltf viewer_hands PRIVATE fmt::fmt)
vergence_target(viewer_app)
