vergence_module(space IN vergence_core
    USES base
    HEADERS culling.hpp frustum.hpp headset.hpp hidden_area.hpp motion.hpp panel_shape.hpp pose.hpp rig.hpp
            stereo_layout.hpp
    SOURCES built_in_headsets.cpp culling.cpp frustum.cpp headset_file.cpp hidden_area.cpp panel_shape.cpp pose.cpp
            rig.cpp stereo_layout.cpp)
