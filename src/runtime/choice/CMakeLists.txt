vergence_module(runtime_choice IN vergence
    USES runtime_openvr runtime_openxr runtime_simulator
    SOURCES choice.cpp)
