vergence_module(runtime_simulator IN vergence
    USES recording run_link
    HEADERS simulator.hpp
    SOURCES passthrough_room.cpp simulated_runtime.cpp simulator.cpp)
target_compile_definitions(vergence.runtime_simulator INTERFACE VERGENCE_WITH_SIMULATOR)
