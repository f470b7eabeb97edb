# The target test_openxr_spy. On Windows this folder is left out, and tests/d3d12 includes it.
add_library(test_openxr_spy OBJECT ${CMAKE_CURRENT_LIST_DIR}/spy.cpp)
target_include_directories(test_openxr_spy PUBLIC ${PROJECT_SOURCE_DIR}/tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_openxr_spy PUBLIC OpenXR::headers vergence::vergence Vulkan::Headers)
vergence_target(test_openxr_spy)
set(loader_function _ZN8vergence6detail6openxr15loader_functionEPKc)
set(is_running _ZN8vergence6detail10is_runningEPKc)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/spy.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS "LOADER_FUNCTION=\"${loader_function}\";IS_RUNNING=\"${is_running}\"")
target_link_options(test_openxr_spy INTERFACE LINKER:--wrap=${loader_function},--wrap=${is_running})
