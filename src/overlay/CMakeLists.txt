vergence_module(overlay IN vergence
    USES runtime
    HEADERS overlay.hpp overlay_options.hpp
    SOURCES mouse_tracker.cpp overlay.cpp overlay_layers.cpp overlay_placement.cpp overlay_pointers.cpp
            overlay_registry.cpp overlay_surface.cpp)
