find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(viewer_cli STATIC
    event_prose.cpp info.cpp input.cpp input_files.cpp options.cpp output.cpp overwrite_check.cpp
    ../platform/process_${vergence_system}.cpp run.cpp setup.cpp watchdog.cpp)
target_link_libraries(viewer_cli
    PUBLIC vergence::window viewer_demo
    PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json vergence::ui viewer_gltf)
vergence_use_stb(viewer_cli)
vergence_target(viewer_cli)

# These run once, on a few words, and their libraries' templates take longer to optimise than all the rest.
set_source_files_properties(info.cpp options.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0> SKIP_PRECOMPILE_HEADERS ON)
