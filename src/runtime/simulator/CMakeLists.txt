target_sources(vergence PRIVATE
    ../../recording/recorder.cpp
    ../../recording/recording_file_posix.cpp
    ../../recording/script.cpp
    ../../recording/script_line.cpp
    simulated_runtime.cpp
    simulator.cpp
    ../../recording/simulated_state.cpp)
