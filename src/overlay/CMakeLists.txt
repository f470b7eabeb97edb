vergence_module(overlay IN vergence
    USES runtime
    HEADERS overlay.hpp overlay_options.hpp
    SOURCES aim_steadier.cpp laser.cpp mouse_tracker.cpp opacity_map.cpp overlay.cpp overlay_layers.cpp
            overlay_placement.cpp overlay_pointers.cpp overlay_registry.cpp overlay_surface.cpp overlay_targets.cpp
            sphere_surface.cpp)
