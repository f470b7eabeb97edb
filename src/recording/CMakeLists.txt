vergence_module(recording IN vergence
    USES runtime
    SOURCES line_reader.cpp recorder.cpp script.cpp script_line.cpp simulated_state.cpp)
