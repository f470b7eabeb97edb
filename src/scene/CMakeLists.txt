vergence_module(scene IN vergence
    USES runtime
    HEADERS scene_layer.hpp view.hpp
    SOURCES scene_layer.cpp scene_stack.cpp scene_targets.cpp stereo_targets.cpp)
