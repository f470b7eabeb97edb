# The other tests pass by the silence of these tools, so each must be shown to speak.
vergence_test(harness_tests SOURCES allocations_test.cpp LIBRARIES test_allocations)

find_package(OpenXR REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(planted_errors planted_errors.cpp)
target_link_libraries(planted_errors PRIVATE test_support vergence::vergence OpenXR::openxr_loader Vulkan::Vulkan)
vergence_target(planted_errors)

# Each case passes by itself. What is tested is the verdict of scripts/launch-test.
function(expect_verdict case output)
    add_test(NAME Planted.${case}
             COMMAND sh -c [["$@"; echo "exit status $?"]] sh ${PROJECT_SOURCE_DIR}/scripts/launch-test
                     $<TARGET_FILE:planted_errors> --gtest_filter=Planted.${case})
    set_tests_properties(Planted.${case} PROPERTIES PASS_REGULAR_EXPRESSION ${output}
                                                    SKIP_REGULAR_EXPRESSION "Monado cannot run here")
endfunction()
set(passed "PASSED  . 1 test")
expect_verdict(NothingWrongPasses "${passed}.*exit status 0")
expect_verdict(AWrongVulkanStructureFails "VUID-VkFenceCreateInfo-sType.*${passed}.*exit status 1\n")
expect_verdict(AMissingBarrierFails "SYNC-HAZARD-WRITE-AFTER-WRITE.*${passed}.*exit status 1\n")
expect_verdict(AWrongOpenXrStructureFailsOnMonado "VUID-XrSystemGetInfo-type.*${passed}.*exit status 1\n")

add_test(NAME Scripts.InstallPackagesOnEachSystem COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install-packages-test)
