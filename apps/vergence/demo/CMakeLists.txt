add_library(viewer_demo STATIC
    backdrop.cpp ball.cpp daylight.cpp demo.cpp dusk.cpp furnishings.cpp gadgets.cpp landscape.cpp unbaked_scene.cpp
    observatory.cpp pavilion.cpp plants.cpp demo_interaction.cpp props.cpp shadow_map.cpp shapes.cpp solids.cpp tour.cpp)
target_link_libraries(viewer_demo PUBLIC viewer_render)
vergence_target(viewer_demo)
