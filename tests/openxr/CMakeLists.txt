find_package(OpenXR REQUIRED)
find_package(Vulkan REQUIRED)

add_library(test_openxr_spy OBJECT spy.cpp)
target_link_libraries(test_openxr_spy PUBLIC OpenXR::headers test_support Vulkan::Headers)
vergence_target(test_openxr_spy)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS spy.cpp)
file(STRINGS spy.cpp spied REGEX "^SPY_ON")
list(TRANSFORM spied REPLACE "SPY_ON\\(([A-Za-z0-9]+).*" "LINKER:--wrap=\\1")
target_link_options(test_openxr_spy INTERFACE ${spied} LINKER:--wrap=xrGetInstanceProcAddr,--wrap=xrPollEvent)

vergence_test(openxr_tests
    SOURCES adoption_test.cpp controls_test.cpp devices_test.cpp extras_test.cpp holding_test.cpp recovery_test.cpp
            runtime_test.cpp
    LIBRARIES test_command test_openxr_spy test_program)
target_include_directories(openxr_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_source_files_properties(recovery_test.cpp PROPERTIES COMPILE_DEFINITIONS LIBRARY_SOURCES="${PROJECT_SOURCE_DIR}/src")

vergence_monado_test(Example.RenderThreadOnMonado 10
                     ${CMAKE_CURRENT_SOURCE_DIR}/drive-orrery $<TARGET_FILE:example_render_thread>)
add_dependencies(threaded_tests example_render_thread)

# See src/graphics/vulkan/functions.hpp.
add_test(NAME Adoption.TheLibraryLinksNoVulkanFunction COMMAND ${CMAKE_NM} --undefined-only $<TARGET_FILE:vergence>)
set_tests_properties(Adoption.TheLibraryLinksNoVulkanFunction PROPERTIES PASS_REGULAR_EXPRESSION "U dlsym"
                     FAIL_REGULAR_EXPRESSION "U vk[A-Z]")
