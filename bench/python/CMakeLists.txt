add_executable(reading_bench reading_bench.cpp)
target_link_libraries(reading_bench PRIVATE vergence::vergence)
vergence_target(reading_bench)

add_custom_target(python_benchmarks DEPENDS reading_bench)
