vergence_module(scene IN vergence
    USES runtime
    HEADERS scene_layer.hpp view.hpp
    SOURCES foveated_targets.cpp narrow_view.cpp scene_layer.cpp scene_stack.cpp scene_targets.cpp stereo_targets.cpp)
