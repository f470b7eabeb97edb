find_package(fmt REQUIRED)
find_package(OpenXR REQUIRED)

add_library(frame_log MODULE frame_log.cpp)
target_link_libraries(frame_log PRIVATE OpenXR::headers)
target_compile_features(frame_log PRIVATE cxx_std_20)
set_target_properties(frame_log PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

foreach(program copies_bench growth_bench load_bench)
    add_executable(${program} ${program}.cpp)
    target_link_libraries(${program} PRIVATE fmt::fmt viewer_app)
    vergence_target(${program})
endforeach()

# The command, but with its OpenXR calls in reach of a preloaded library.
add_executable(metered_vergence ${PROJECT_SOURCE_DIR}/apps/vergence/main.cpp)
target_link_libraries(metered_vergence PRIVATE viewer_app viewer_check)
vergence_target(metered_vergence)
foreach(program copies_bench metered_vergence)
    target_sources(${program} PRIVATE ../library/metered_loader.cpp)
    target_link_libraries(${program} PRIVATE OpenXR::openxr_loader)
    target_link_options(${program} PRIVATE LINKER:--wrap=dlsym,--no-as-needed)
endforeach()

add_custom_target(viewer_benchmarks DEPENDS copies_bench frame_log frame_meter growth_bench load_bench metered_vergence)
