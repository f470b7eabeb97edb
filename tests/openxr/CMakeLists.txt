find_package(OpenGL REQUIRED COMPONENTS OpenGL)
find_package(OpenXR REQUIRED)
find_package(Vulkan REQUIRED)

include(Spy.cmake)

add_library(test_personalities STATIC acts.cpp personalities.cpp)
target_link_libraries(test_personalities PUBLIC OpenXR::openxr_loader test_openxr_spy test_program
                                         PRIVATE OpenGL::OpenGL Vulkan::Vulkan)
vergence_target(test_personalities)

vergence_test(openxr_tests
    SOURCES adoption_test.cpp controls_test.cpp devices_test.cpp extras_test.cpp features_test.cpp holding_test.cpp
            quirks_test.cpp recovery_test.cpp runtime_test.cpp
    LIBRARIES test_command test_personalities)
target_include_directories(openxr_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_source_files_properties(recovery_test.cpp PROPERTIES COMPILE_DEFINITIONS LIBRARY_SOURCES="${PROJECT_SOURCE_DIR}/src")

# The cases of the contract suite that a personality's quirks can touch. every-personality runs the rest too.
function(personality_cases personality)
    foreach(case IN LISTS ARGN)
        set(name As${personality}/${case})
        add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/launch-test $<TARGET_FILE:session_tests>
                                      --gtest_filter=${case}*)
        set_tests_properties(${name} PROPERTIES ENVIRONMENT VERGENCE_PERSONALITY=${personality}
                             FAIL_REGULAR_EXPRESSION "Running 0 tests" SKIP_REGULAR_EXPRESSION "Monado cannot run here")
    endforeach()
endfunction()

set(announcing Monado/RuntimeContract.AnnouncesEachChangeOnce)
set(recentering Monado/RuntimeContract.FollowsTheSystemsRecenteringOnce)
set(restarting Monado/Contract.OneDeviceAndOneSessionOutliveTheRuntime)
personality_cases(SteamVr ${announcing} ${recentering} ${restarting} Monado/Contract.TheMirrorShowsOverlaysOverTheFade
                  MonadoGlx/Contract.ShowsAPointInTheSamePlace MonadoGlx/Contract.AntialiasingTurnsFineStripes
                  MonadoGlx/Contract.AHalfDoneFade Monado/Contract.PastTheLayerLimit
                  Monado/Contract.ShowsThePictureUpright Monado/Contract.AHandIsAMouse)
personality_cases(Wivrn ${recentering} ${restarting} MonadoGlx/Contract.EndsWhenAsked)
personality_cases(VirtualDesktop ${announcing} Monado/Contract.EndsWhenAsked MonadoGlx/Contract.EndsWhenAsked
                  Monado/Contract.ShowsThePictureUpright)

vergence_monado_test(Example.RenderThreadOnMonado 10
                     ${CMAKE_CURRENT_SOURCE_DIR}/drive-orrery $<TARGET_FILE:example_render_thread>)
add_dependencies(threaded_tests example_render_thread)

add_test(NAME OpenXr.TheLoaderIsNotNeededToStart COMMAND ${CMAKE_READELF} --dynamic $<TARGET_FILE:vergence_command>)
set_tests_properties(OpenXr.TheLoaderIsNotNeededToStart PROPERTIES PASS_REGULAR_EXPRESSION "NEEDED[^\n]*libc\\.so"
                     FAIL_REGULAR_EXPRESSION "openxr_loader")

# See src/graphics/vulkan/functions.hpp.
add_test(NAME Adoption.TheLibraryLinksNoVulkanFunction COMMAND ${CMAKE_NM} --undefined-only $<TARGET_FILE:vergence>)
set_tests_properties(Adoption.TheLibraryLinksNoVulkanFunction PROPERTIES PASS_REGULAR_EXPRESSION "U dlsym"
                     FAIL_REGULAR_EXPRESSION "U vk[A-Z]")
