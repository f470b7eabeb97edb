# Builds the examples of the last release, unchanged, against an install. scripts/try-packages puts this file in place
# of that release's own, so the functions that their build files call are defined here.
cmake_minimum_required(VERSION 3.25)
project(released LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
find_package(GTest REQUIRED)
find_package(vergence 0.1 REQUIRED)
include(cmake/Embed.cmake)

function(vergence_target target)
endfunction()

function(vergence_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE GTest::gtest_main ${arg_LIBRARIES})
endfunction()

function(vergence_subdirectories)
    add_subdirectory(data_viewer)
    add_subdirectory(render_thread)
endfunction()

add_subdirectory(examples)

# A file of this part, which uses nothing of Vergence, lacks an include that the release's precompiled header gave it.
target_precompile_headers(data_viewer_parts PRIVATE <glm/vec4.hpp>)
