# Each folder uses only those before it.
foreach(folder scene gltf render demo hands cli viewer check)
    add_subdirectory(${folder})
endforeach()

add_executable(vergence_command main.cpp)
set_target_properties(vergence_command PROPERTIES OUTPUT_NAME vergence)
target_link_libraries(vergence_command PRIVATE viewer_app viewer_check)
vergence_target(vergence_command)
install(TARGETS vergence_command)
