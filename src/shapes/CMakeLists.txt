vergence_module(shapes IN vergence_core
    USES body interaction
    HEADERS hand_meshes.hpp
    SOURCES arm_mesh.cpp device_mesh.cpp hand_skeleton.cpp hand_skin.cpp hand_surface.cpp pointer_mesh.cpp solids.cpp)
vergence_optimise(hand_skin.cpp hand_surface.cpp solids.cpp)
