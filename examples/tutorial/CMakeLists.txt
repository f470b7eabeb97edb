cmake_minimum_required(VERSION 3.25)
project(tutorial CXX)
set(CMAKE_CXX_STANDARD 20)

find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(OpenGL REQUIRED)
link_libraries(glfw glm::glm OpenGL::GL)

add_executable(tutorial_desktop desktop.cpp)

if(NOT TARGET vergence::vergence)
    find_package(vergence 0.2 REQUIRED)
endif()
add_executable(tutorial_vr vr.cpp)
target_link_libraries(tutorial_vr PRIVATE vergence::vergence vergence::ui)

enable_testing()
add_executable(tutorial_test test.cpp)
target_link_libraries(tutorial_test PRIVATE vergence::vergence)
add_test(NAME Tutorial.TheTriggerWorksTheLamp COMMAND tutorial_test)
