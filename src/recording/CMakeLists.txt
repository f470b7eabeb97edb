vergence_module(recording IN vergence
    USES runtime
    SOURCES recorder.cpp recording_file_posix.cpp script.cpp script_line.cpp simulated_state.cpp)
