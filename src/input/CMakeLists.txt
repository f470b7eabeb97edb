vergence_module(input IN vergence_core
    USES space
    HEADERS alias.hpp controller.hpp controls.hpp device.hpp device_place.hpp hand_joints.hpp input.hpp
            input_event.hpp mouse_event.hpp profile.hpp sample.hpp tuning.hpp vibration.hpp
    SOURCES bare_hands.cpp bindings.cpp bindings_file.cpp controller_slot.cpp controls.cpp device.cpp device_place.cpp
            hand_joints.cpp haptics.cpp input.cpp profile_table.cpp profiles.cpp)
