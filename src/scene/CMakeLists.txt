vergence_module(scene IN vergence
    USES runtime
    HEADERS scene_layer.hpp view.hpp
    SOURCES scene_targets.cpp stereo_targets.cpp)
