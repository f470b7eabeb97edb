foreach(example overlay_clock pose_log stereo_picture)
    add_executable(example_${example} ${example}.cpp)
    target_link_libraries(example_${example} PRIVATE vergence::vergence)
    vergence_target(example_${example})
endforeach()

add_library(example_manual OBJECT manual.cpp)
target_link_libraries(example_manual PRIVATE vergence::ui vergence::window)
vergence_target(example_manual)
# As under a reader's -Wextra.
target_compile_options(example_manual PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wmissing-field-initializers>)

if(VERGENCE_BUILD_TESTS)
    vergence_test(example_unit_test SOURCES unit_test.cpp LIBRARIES vergence::vergence)
endif()

# The tutorial is written for Linux, and is a project of its own, as its reader's would be.
if(NOT WIN32)
    add_subdirectory(tutorial)
    foreach(program desktop vr test)
        vergence_target(tutorial_${program})
    endforeach()
endif()

vergence_subdirectories(EXCEPT tutorial)
