vergence_module(body IN vergence_core
    USES space
    HEADERS arms.hpp ik.hpp
    SOURCES arms.cpp elbow_model.cpp skeleton.cpp two_bone.cpp)
