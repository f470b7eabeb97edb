vergence_module(interaction IN vergence_core
    USES input
    HEADERS clutch.hpp comfort.hpp handling.hpp interaction.hpp interaction_event.hpp pointer_line.hpp world_queries.hpp
    SOURCES buttons.cpp carry.cpp clutch.cpp grasps.cpp ground.cpp hand_pointer.cpp head_guard.cpp interaction.cpp
            locomotion.cpp mechanism.cpp motion_history.cpp reach.cpp things.cpp tracked_hand.cpp walker.cpp world.cpp
            world_drag.cpp)
