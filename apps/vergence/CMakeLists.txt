# Each folder uses only those before it.
foreach(folder scene gltf render demo cli viewer check)
    add_subdirectory(${folder})
endforeach()

add_executable(vergence_command capped_new.cpp main.cpp)
set_target_properties(vergence_command PROPERTIES OUTPUT_NAME vergence)
target_link_libraries(vergence_command PRIVATE viewer_app viewer_check)
vergence_target(vergence_command)
if(MSVC)
    target_sources(vergence_command PRIVATE platform/vergence.manifest)
    # So that it starts without a Vulkan driver, and says what is missing.
    target_link_options(vergence_command PRIVATE /DELAYLOAD:vulkan-1.dll)
    target_link_libraries(vergence_command PRIVATE delayimp)
elseif(WIN32)
    enable_language(RC)
    target_sources(vergence_command PRIVATE platform/vergence.rc)
endif()
install(TARGETS vergence_command)
