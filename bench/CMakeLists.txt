include_directories(.)
vergence_subdirectories()

# They are built only when asked for.
add_custom_target(benchmarks)
add_dependencies(benchmarks core_benchmarks library_benchmarks limits_benchmarks opengl_benchmarks viewer_benchmarks)
