find_package(GTest REQUIRED)
include(GoogleTest)

option(VERGENCE_OPTIMISE_TESTS "Optimise the tests, examples and benchmarks as the libraries are" OFF)
set(VERGENCE_THREADED_CASES "" CACHE STRING "A pattern for the cases that the target threaded_tests builds")

# Optimising a test takes far longer than running it.
if(NOT VERGENCE_OPTIMISE_TESTS AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-O0)
endif()
# Everything here shares one precompiled header, so it must all see GoogleTest alike.
add_compile_options($<TARGET_PROPERTY:GTest::gtest,INTERFACE_COMPILE_OPTIONS>)
include_directories(SYSTEM $<TARGET_PROPERTY:GTest::gmock,INTERFACE_INCLUDE_DIRECTORIES>)
vergence_precompile(test_precompiled <random> <gmock/gmock.h> <gtest/gtest.h>)

add_library(test_support STATIC support/files.cpp support/monado.cpp support/monado_${vergence_system}.cpp
                                support/pictures.cpp support/system_${vergence_system}.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC vergence::core GTest::gmock GTest::gtest_main)
vergence_use_stb(test_support)
if(WIN32)
    target_link_libraries(test_support PRIVATE ws2_32)
else()
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
    find_package(X11 REQUIRED)
    target_link_libraries(test_support PRIVATE X11::X11)
endif()
vergence_target(test_support)
# They visit every pixel.
set_source_files_properties(support/monado_posix.cpp support/pictures.cpp
                            PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

add_library(test_allocations OBJECT support/allocations.cpp)
target_include_directories(test_allocations PUBLIC .)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS support/allocations.cpp)
file(STRINGS support/allocations.cpp counted REGEX "^COUNT")
list(TRANSFORM counted REPLACE "COUNT\\(([A-Za-z0-9_]+).*" "LINKER:--wrap=\\1")
target_link_options(test_allocations INTERFACE ${counted})
vergence_target(test_allocations)

add_library(test_command STATIC support/command.cpp support/process_${vergence_system}.cpp)
target_link_libraries(test_command PUBLIC test_support PRIVATE vergence::vergence)
target_include_directories(test_command PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_command PUBLIC VERGENCE_COMMAND="$<TARGET_FILE:vergence_command>")
add_dependencies(test_command vergence_command)
vergence_target(test_command)

# What ThreadSanitizer runs. It spares building the other test programs a third time.
add_custom_target(threaded_tests)
function(note_threaded_cases program)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    foreach(source IN LISTS ARGN)
        file(STRINGS ${source} cases REGEX "^[A-Z_]*TEST[A-Z_]*\\(.*(${VERGENCE_THREADED_CASES})")
        if(cases)
            add_dependencies(threaded_tests ${program})
        endif()
    endforeach()
endfunction()

function(add_wine_tests program)
    if(NOT ARGN)
        set(ARGN *)
    endif()
    foreach(filter IN LISTS ARGN)
        add_test(NAME Wine.${program}/${filter}
                 COMMAND ${PROJECT_SOURCE_DIR}/scripts/launch-test $<TARGET_FILE:${program}> --gtest_filter=${filter})
        set_tests_properties(Wine.${program}/${filter} PROPERTIES SKIP_REGULAR_EXPRESSION "Monado cannot run here"
                             FAIL_REGULAR_EXPRESSION "Running 0 tests")
    endforeach()
endfunction()

# vergence_test(NAME SOURCES ... LIBRARIES ... [WINE_GROUPS filter...]): each case runs by itself, through
# scripts/launch-test. Wine is slow to start, so there the cases of each filter run together, or else all of them.
function(vergence_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;WINE_GROUPS")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE test_support ${arg_LIBRARIES})
    vergence_target(${name})
    if(WIN32)
        add_wine_tests(${name} ${arg_WINE_GROUPS})
        return()
    endif()
    set_target_properties(${name} PROPERTIES CROSSCOMPILING_EMULATOR ${PROJECT_SOURCE_DIR}/scripts/launch-test)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
    if(VERGENCE_THREADED_CASES)
        note_threaded_cases(${name} ${arg_SOURCES})
    endif()
endfunction()

# vergence_monado_test(NAME SECONDS COMMAND...): any command, run as a Monado case is. Long ones start first.
function(vergence_monado_test name seconds)
    set(rig ${PROJECT_SOURCE_DIR}/scripts/with-monado)
    if(WIN32)
        set(rig "")  # A Windows program always gets one.
    endif()
    add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/launch-test ${rig} ${ARGN})
    set_tests_properties(${name} PROPERTIES COST ${seconds} SKIP_REGULAR_EXPRESSION "Monado cannot run here")
endfunction()

# On Windows, the folders whose subjects differ by system. The others' are the same code as on Linux.
set(windows_only d3d11 d3d12 wine)
if(WIN32)
    foreach(folder c compatibility graphics openvr platform run session window ${windows_only})
        add_subdirectory(${folder})
    endforeach()
else()
    vergence_subdirectories(EXCEPT ${windows_only})
endif()
add_subdirectory(${PROJECT_SOURCE_DIR}/bench ${PROJECT_BINARY_DIR}/bench EXCLUDE_FROM_ALL)
add_subdirectory(${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples)
