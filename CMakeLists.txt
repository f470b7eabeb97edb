cmake_minimum_required(VERSION 3.25)

file(STRINGS include/vergence/version.hpp version REGEX VERGENCE_VERSION_STRING)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(vergence VERSION ${version} DESCRIPTION "Puts a native program into VR" LANGUAGES CXX)

include(cmake/Options.cmake)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(cmake/Compile.cmake)

if(PROJECT_IS_TOP_LEVEL OR VERGENCE_INSTALL)
    add_subdirectory(src)
else()
    add_subdirectory(src EXCLUDE_FROM_ALL)  # A program builds only the libraries that it links.
endif()
if(VERGENCE_BUILD_APPS)
    add_subdirectory(apps/vergence)
endif()
if(VERGENCE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(VERGENCE_INSTALL)
    include(cmake/Install.cmake)
endif()
if(VERGENCE_INSTALL AND VERGENCE_BUILD_APPS AND PROJECT_IS_TOP_LEVEL)
    include(cmake/Debian.cmake)
endif()
