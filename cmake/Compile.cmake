# Compiler settings for the project's own targets. None of the warnings reach a program that links them.

# The libraries can go into a plugin. It is set for programs too, since all share one precompiled header.
if(UNIX)
    add_compile_options(-fPIC $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()

# Files that differ by system end in _posix or _win32.
set(vergence_system posix)
if(WIN32)
    set(vergence_system win32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
endif()
add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)  # From 12.2 on, <fmt/core.h> lacks fmt::format without it.
if(MSVC)
    add_compile_options(/utf-8 /bigobj /Zc:preprocessor /Zc:__cplusplus /wd5030)  # C5030 is for [[gnu::...]].
elseif(MINGW)
    add_compile_options(-Wa,-mbig-obj)
endif()

if(VERGENCE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
    add_library(vergence_keep_loaded OBJECT ${PROJECT_SOURCE_DIR}/tests/support/keep_loaded.cpp)
endif()

function(vergence_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Vulkan and OpenXR structures are filled by naming only the fields that matter.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # When it optimises, it reports overruns that cannot happen inside its own std::string.
        set(quiet -Wno-array-bounds -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread)
        target_compile_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:${quiet}>")
    endif()
    get_target_property(type ${target} TYPE)
    if(VERGENCE_SANITIZE AND type STREQUAL EXECUTABLE)
        target_link_libraries(${target} PRIVATE vergence_keep_loaded)
    endif()
    if(vergence_header_set)
        target_precompile_headers(${target} REUSE_FROM ${vergence_header_set})
    endif()
endfunction()

# vergence_precompile(NAME [HEADER...]): precompiles the common headers and these, for the targets of this folder and of
# those below it. A set holds only other people's headers, so no edit of ours makes it stale.
function(vergence_precompile name)
    if(NOT VERGENCE_PRECOMPILE)
        return()
    endif()
    file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
    target_precompile_headers(${name} PRIVATE
        <algorithm> <chrono> <filesystem> <fstream> <functional> <map> <memory> <mutex> <optional> <span> <string>
        <thread> <variant> <vector> <glm/gtc/quaternion.hpp> <glm/mat4x4.hpp> <tl/expected.hpp> ${ARGN})
    find_package(glm REQUIRED)
    find_package(tl-expected REQUIRED)
    target_link_libraries(${name} PRIVATE glm::glm tl::expected)
    set(vergence_header_set "")
    vergence_target(${name})
    set(vergence_header_set ${name} PARENT_SCOPE)
endfunction()
vergence_precompile(vergence_precompiled)

# For sources that visit thousands of vertices in each frame, which no debug build could keep up with.
function(vergence_optimise)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()

# vergence_subdirectories([EXCEPT folder...]): adds each folder below the current one that has a CMakeLists.txt.
function(vergence_subdirectories)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" EXCEPT)
    file(GLOB lists RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        if(NOT folder IN_LIST arg_EXCEPT)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()
