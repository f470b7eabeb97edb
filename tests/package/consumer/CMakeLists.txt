# A user's project. scripts/try-packages builds it outside the checkout, in each way that Vergence can be had.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(VERGENCE_URL)
    include(FetchContent)
    FetchContent_Declare(vergence GIT_REPOSITORY ${VERGENCE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(vergence)
elseif(CORE_ONLY)
    find_package(vergence 0.2 REQUIRED COMPONENTS core)
else()
    find_package(vergence 0.2 REQUIRED)
endif()

add_executable(reach reach.cpp)
target_link_libraries(reach PRIVATE vergence::core)

if(NOT CORE_ONLY)
    add_executable(poses poses.cpp)
    target_link_libraries(poses PRIVATE vergence::vergence)
endif()

if(NOT CORE_ONLY AND NOT WITHOUT_VULKAN)
    add_executable(hello hello.cpp)
    target_link_libraries(hello PRIVATE vergence::vergence)
endif()

if(TARGET vergence::ui AND TARGET vergence::window)
    add_library(plugin MODULE plugin.cpp)
    target_link_libraries(plugin PRIVATE vergence::ui vergence::window)
    target_link_options(plugin PRIVATE LINKER:--no-undefined)
endif()
