include(CMakeDependentOption)
include(cmake/Dependencies.cmake)

option(VERGENCE_CORE_ONLY "Build only vergence::core, which needs no graphics or runtime package" OFF)
option(VERGENCE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(VERGENCE_PRECOMPILE "Precompile the headers that nearly every file includes" OFF)
option(VERGENCE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

# Runtimes and graphics APIs. One that is off needs none of its packages.
set(fetched_openvr ${PROJECT_SOURCE_DIR}/build/openvr)
find_path(VERGENCE_OPENVR_INCLUDE_DIR openvr.h HINTS ${fetched_openvr}/include PATH_SUFFIXES openvr
          CMAKE_FIND_ROOT_PATH_BOTH)
find_library(VERGENCE_OPENVR_LIBRARY openvr_api HINTS ${fetched_openvr}/lib)
string(COMPARE NOTEQUAL "${VERGENCE_OPENVR_INCLUDE_DIR}" VERGENCE_OPENVR_INCLUDE_DIR-NOTFOUND found_openvr)
option(VERGENCE_OPENXR "Build the OpenXR runtime" ON)
option(VERGENCE_OPENVR "Build the OpenVR runtime, which needs OpenVR's header" ${found_openvr})
option(VERGENCE_SIMULATOR "Build the simulator" ON)
option(VERGENCE_VULKAN "Build the Vulkan binding" ON)
option(VERGENCE_OPENGL "Build the OpenGL binding" ON)
cmake_dependent_option(VERGENCE_D3D11 "Build the Direct3D 11 binding" ON WIN32 OFF)
cmake_dependent_option(VERGENCE_D3D12 "Build the Direct3D 12 binding" ON WIN32 OFF)
set(VERGENCE_DIRECT3D OFF)  # What those two share.
if(VERGENCE_D3D11 OR VERGENCE_D3D12)
    set(VERGENCE_DIRECT3D ON)
endif()

# Inside another project, GLFW is forced on nobody: vergence::window is there if it is.
set(window_default ON)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT VERGENCE_CORE_ONLY AND NOT WIN32)
    find_package(glfw3 3.3 QUIET)
    set(window_default "${glfw3_FOUND}")
endif()
cmake_dependent_option(VERGENCE_BUILD_WINDOW "Build vergence::window, which needs GLFW on Linux" "${window_default}"
                       "VERGENCE_SIMULATOR;NOT VERGENCE_CORE_ONLY" OFF)
cmake_dependent_option(VERGENCE_BUILD_UI "Build vergence::ui" ON "NOT VERGENCE_CORE_ONLY" OFF)
cmake_dependent_option(VERGENCE_BUILD_C "Build the C library" ${PROJECT_IS_TOP_LEVEL}
                       "VERGENCE_BUILD_UI;VERGENCE_SIMULATOR;CMAKE_SIZEOF_VOID_P EQUAL 8" OFF)
cmake_dependent_option(VERGENCE_BUILD_PYTHON "Build the Python package, which needs nanobind and NumPy" OFF
                       "VERGENCE_BUILD_UI;VERGENCE_SIMULATOR;VERGENCE_OPENGL;VERGENCE_VULKAN" OFF)
cmake_dependent_option(VERGENCE_BUILD_APPS "Build the vergence command" ${PROJECT_IS_TOP_LEVEL}
                       "VERGENCE_BUILD_WINDOW;VERGENCE_BUILD_UI;VERGENCE_VULKAN" OFF)
cmake_dependent_option(VERGENCE_BUILD_EXAMPLES "Build the examples, which the tests also do" OFF
                       "VERGENCE_BUILD_APPS;VERGENCE_OPENGL" OFF)
cmake_dependent_option(VERGENCE_BUILD_TESTS "Build the tests, examples and benchmarks" OFF
                       "VERGENCE_BUILD_APPS;VERGENCE_OPENGL;VERGENCE_OPENXR" OFF)
