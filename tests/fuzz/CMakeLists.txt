option(VERGENCE_FUZZ "Link the fuzz targets with libFuzzer; scripts/fuzz sets it, with the flags that it needs" OFF)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(fuzz_targets OBJECT targets.cpp libfuzzer.cpp)
target_include_directories(fuzz_targets PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_targets PUBLIC viewer_gltf PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
vergence_target(fuzz_targets)

if(VERGENCE_FUZZ)
    # Only the readers are taken from the upper libraries, which spares instrumenting all their graphics.
    set(readers recording/recorder.cpp recording/recording_file_posix.cpp recording/script.cpp
                recording/script_line.cpp recording/simulated_state.cpp ui/safe_file_posix.cpp ui/settings.cpp)
    list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/src/)
    add_executable(fuzzer ${readers} ../support/files.cpp ${PROJECT_SOURCE_DIR}/apps/vergence/capped_new.cpp)
    target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(fuzzer PRIVATE fuzz_targets fmt::fmt nlohmann_json::nlohmann_json)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
    # Clang 19 names one of fmt 9's templates otherwise than the GCC that built its library did.
    target_compile_definitions(fuzzer PRIVATE FMT_HEADER_ONLY)
    vergence_target(fuzzer)
else()
    vergence_test(fuzz_tests SOURCES fuzz_test.cpp LIBRARIES fuzz_targets vergence::ui)
    target_include_directories(fuzz_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(fuzz_tests PRIVATE VERGENCE_FUZZ_FILES="${CMAKE_CURRENT_SOURCE_DIR}")
endif()
