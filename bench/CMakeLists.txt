include_directories(.)
if(WIN32)
    add_subdirectory(direct3d)
    return()
endif()
vergence_subdirectories(EXCEPT direct3d)
add_custom_target(direct3d_benchmarks)  # Its program is in the Windows build.

# They are built only when asked for.
add_custom_target(benchmarks)
add_dependencies(benchmarks core_benchmarks library_benchmarks limits_benchmarks opengl_benchmarks
                            python_benchmarks viewer_benchmarks)
