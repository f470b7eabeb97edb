vergence_module(interaction IN vergence_core
    USES input
    HEADERS interaction.hpp interaction_event.hpp world_queries.hpp
    SOURCES hand_grasp.cpp hand_pointer.cpp interaction.cpp motion_history.cpp)
