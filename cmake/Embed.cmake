# Puts shaders and other files inside a target, so that an installed program needs nothing beside it.

find_program(VERGENCE_GLSLC glslc REQUIRED)

# vergence_shaders(TARGET FILE...): "x.vert" becomes "x.vert.inc", a braced list of SPIR-V words to #include.
function(vergence_shaders target)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.embedded)
    file(MAKE_DIRECTORY ${folder})
    foreach(source IN LISTS ARGN)
        cmake_path(GET source FILENAME name)
        cmake_path(ABSOLUTE_PATH source)
        add_custom_command(
            OUTPUT ${folder}/${name}.inc
            COMMAND ${VERGENCE_GLSLC} --target-env=vulkan1.1 -O -Werror -mfmt=c -MD -MF ${folder}/${name}.d
                    -o ${folder}/${name}.inc ${source}
            DEPENDS ${source}
            DEPFILE ${folder}/${name}.d
            COMMENT "Compiling shader ${name}"
            VERBATIM)
        target_sources(${target} PRIVATE ${folder}/${name}.inc)
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# vergence_embed(TARGET FILE NAME): "NAME.inc" defines NAME_size, and NAME_words with the bytes of FILE as a
# little-endian machine stores them. MSVC refuses a string this long, and a list of single bytes is slow to compile.
function(vergence_embed target source name)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.embedded)
    file(SHA1 ${source} hash)
    if(EXISTS ${folder}/${name}.inc)
        file(STRINGS ${folder}/${name}.inc stamp LIMIT_COUNT 1 LIMIT_INPUT 64)
    endif()
    if(NOT stamp STREQUAL "// ${hash}")
        file(SIZE ${source} size)
        file(READ ${source} bytes HEX)
        string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" "0x\\8\\7\\6\\5\\4\\3\\2\\1,\n" words
               "${bytes}00000000000000")
        string(REGEX REPLACE "\n0+$" "\n" words "${words}")
        file(WRITE ${folder}/${name}.inc "// ${hash}\nconstexpr std::size_t ${name}_size = ${size};\n"
                                         "constexpr std::uint64_t ${name}_words[] = {\n${words}};\n")
    endif()
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
