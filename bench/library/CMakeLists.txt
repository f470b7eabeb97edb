find_package(OpenXR REQUIRED)

add_library(frame_meter MODULE frame_meter.cpp)
set_target_properties(frame_meter PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_compile_features(frame_meter PRIVATE cxx_std_20)
target_link_libraries(frame_meter PRIVATE OpenXR::headers ${CMAKE_DL_LIBS})

add_executable(frame_bench cube_renderer.cpp frame_bench.cpp metered_loader.cpp)
target_include_directories(frame_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(frame_bench PRIVATE vergence::ui vergence::window OpenXR::openxr_loader)
target_link_options(frame_bench PRIVATE LINKER:--wrap=dlsym,--no-as-needed)
vergence_shaders(frame_bench cube.frag cube.vert)
vergence_target(frame_bench)

add_executable(recording_bench recording_bench.cpp)
target_link_libraries(recording_bench PRIVATE test_allocations vergence::vergence)
vergence_target(recording_bench)

add_custom_target(library_benchmarks DEPENDS frame_bench frame_meter recording_bench)
