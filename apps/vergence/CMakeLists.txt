add_subdirectory(scene)
add_subdirectory(gltf)
add_subdirectory(render)
add_subdirectory(demo)
add_subdirectory(hands)
add_subdirectory(play)
add_subdirectory(view)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_executable(vergence_command
    command/event_lines.cpp
    command/event_prose.cpp
    command/info.cpp
    command/input.cpp
    command/input_files.cpp
    command/options.cpp
    command/output.cpp
    command/overwrite_check.cpp
    command/process_posix.cpp
    command/setup.cpp
    command/view.cpp
    command/viewer.cpp
    command/viewer_menu.cpp
    main.cpp)
set_target_properties(vergence_command PROPERTIES OUTPUT_NAME vergence)
target_link_libraries(vergence_command PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::stb
                                               vergence::ui vergence::window viewer_app viewer_hands)
vergence_target(vergence_command)
install(TARGETS vergence_command)

# These run once, on a few words, and their libraries' templates take longer to optimise than all the rest.
set_source_files_properties(command/info.cpp command/options.cpp
                            PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
