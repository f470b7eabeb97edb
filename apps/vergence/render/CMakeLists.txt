find_package(Threads REQUIRED)

add_library(viewer_render STATIC disposer.cpp draw_list.cpp geometry.cpp gpu.cpp gpu_scene.cpp gpu_timer.cpp
                                 pipelines.cpp renderer.cpp scene_pass.cpp textures.cpp transfers.cpp)
target_link_libraries(viewer_render PUBLIC viewer_scene vergence::vergence PRIVATE Threads::Threads)
vergence_shaders(viewer_render shaders/background.frag shaders/background.vert shaders/mask.frag shaders/mask.vert
                 shaders/surface.frag shaders/surface.vert)
vergence_target(viewer_render)
