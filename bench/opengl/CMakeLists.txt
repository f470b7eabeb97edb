foreach(program drawing_bench state_bench)
    add_executable(${program} ${program}.cpp)
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${program} PRIVATE test_program)
    vergence_target(${program})
endforeach()

add_custom_target(opengl_benchmarks DEPENDS drawing_bench state_bench)
