# One build target for each folder of src/. It can include only its own headers and those of the modules that it uses,
# so an include that goes against the order of the layers does not compile.

# vergence_module(NAME IN library [USES module...] [USES_IF_BUILT module...] [HEADERS public header...]
#                 [SOURCES file...] [LINKS target...])
function(vergence_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" IN "USES;USES_IF_BUILT;HEADERS;SOURCES;LINKS")
    set(module vergence.${name})
    add_library(${module} OBJECT ${arg_SOURCES})
    list(TRANSFORM arg_USES PREPEND vergence.)
    foreach(optional IN LISTS arg_USES_IF_BUILT)
        if(TARGET vergence.${optional})
            list(APPEND arg_USES vergence.${optional})
        endif()
    endforeach()
    target_link_libraries(${module} PUBLIC ${arg_USES} ${arg_LINKS})
    vergence_target(${module})

    file(GLOB internal CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src *.hpp)
    list(TRANSFORM arg_HEADERS PREPEND vergence/)
    set(visible ${CMAKE_CURRENT_BINARY_DIR}/include)
    vergence_forward(${visible} ${PROJECT_SOURCE_DIR}/src ${internal})
    vergence_forward(${visible} ${PROJECT_SOURCE_DIR}/include ${arg_HEADERS})
    target_include_directories(${module} PUBLIC ${visible})

    target_sources(${arg_IN} PRIVATE $<TARGET_OBJECTS:${module}>)
    target_link_libraries(${arg_IN} PRIVATE ${arg_LINKS})
endfunction()

# Makes the named headers of `source`, and no others, visible in `folder`. Links would do, but Windows lacks them.
function(vergence_forward folder source)
    foreach(header IN LISTS ARGN)
        file(CONFIGURE OUTPUT ${folder}/${header} CONTENT "#include \"${source}/${header}\"\n")
    endforeach()
endfunction()
