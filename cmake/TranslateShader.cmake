# The mesh shader has one source, in Vulkan's GLSL. SPIRV-Cross makes the other APIs' languages of it.

# Run as a script, this wraps the text of the file TEXT as a C++ string, in the file OUTPUT.
if(CMAKE_SCRIPT_MODE_FILE)
    file(READ ${TEXT} text)
    file(WRITE ${OUTPUT} "R\"shader(${text})shader\"\n")
    return()
endif()

find_program(VERGENCE_GLSLC glslc REQUIRED)
find_program(VERGENCE_SPIRV_CROSS spirv-cross REQUIRED)

# vergence_translate_shader(TARGET SOURCE NAME [DEFINE macro] OPTIONS flag...): "NAME.inc" is a string to #include.
function(vergence_translate_shader target source name)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" DEFINE OPTIONS)
    list(TRANSFORM arg_DEFINE PREPEND -D)
    cmake_path(ABSOLUTE_PATH source)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/shaders)
    set(made ${folder}/${name})
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(
        OUTPUT ${made}.inc
        COMMAND ${VERGENCE_GLSLC} -Werror ${arg_DEFINE} -MD -MF ${made}.d -MT ${made}.inc -o ${made}.spv ${source}
        COMMAND ${VERGENCE_SPIRV_CROSS} ${made}.spv ${arg_OPTIONS} --output ${made}.txt
        COMMAND ${CMAKE_COMMAND} -DTEXT=${made}.txt -DOUTPUT=${made}.inc -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${source}
        DEPFILE ${made}.d
        COMMENT "Translating shader ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE ${made}.inc)
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
