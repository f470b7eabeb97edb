vergence_module(transition IN vergence
    USES overlay
    HEADERS load.hpp transition_event.hpp transition_options.hpp transitions.hpp
    SOURCES backdrop_meshes.cpp fade_layer.cpp load_runner.cpp loading_pictures.cpp loading_screen.cpp timeline.cpp
            transition_runner.cpp)
