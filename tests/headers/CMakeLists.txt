# All public headers compile together, and only the opt-in ones bring in a platform's.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/vergence/*.hpp)
if(NOT WIN32)
    list(FILTER headers EXCLUDE REGEX "/(d3d|direct3d)")
endif()
set(public_headers ${headers})
list(TRANSFORM headers REPLACE .+ "#include <\\0>")
set(opt_in ${headers})
list(FILTER opt_in INCLUDE REGEX "/(vulkan|openxr|d3d|direct3d)")
list(REMOVE_ITEM headers ${opt_in})
list(JOIN headers \n headers)
list(JOIN opt_in \n opt_in)
configure_file(together.cpp.in together.cpp @ONLY)

add_library(headers_together OBJECT ${CMAKE_CURRENT_BINARY_DIR}/together.cpp)
target_link_libraries(headers_together PRIVATE vergence::vergence)
vergence_target(headers_together)

# Each compiles alone too, with nothing precompiled. `./test --full` builds this.
add_library(headers_alone OBJECT EXCLUDE_FROM_ALL)
foreach(header IN LISTS public_headers)
    file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <${header}>\n")
    target_sources(headers_alone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp)
endforeach()
target_link_libraries(headers_alone PRIVATE vergence::ui vergence::window)
set_target_properties(headers_alone PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
vergence_target(headers_alone)

# compile_test(NAME TARGET SOURCE [FLAG...] [FAILS_WITH pattern]): compiles SOURCE with the headers that TARGET sees.
function(compile_test name target source)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" FAILS_WITH "")
    set(folders $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    add_test(NAME ${name} COMMAND_EXPAND_LISTS
             COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -Werror -xc++ "-I$<JOIN:${folders},;-I>"
                     ${arg_UNPARSED_ARGUMENTS} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT LC_ALL=C)
    if(arg_FAILS_WITH)
        set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION ${arg_FAILS_WITH})
    endif()
endfunction()

# Input is a layer above space, and below interaction.
set(Public vergence/input.hpp)
set(Internal input/bindings.hpp)
foreach(kind Public Internal)
    compile_test(Layers.${kind}HeaderFromBelowCompiles vergence.interaction includes.cpp.in -DHEADER=<${${kind}}>)
    compile_test(Layers.${kind}HeaderFromAboveDoesNot vergence.space includes.cpp.in -DHEADER=<${${kind}}>
                 FAILS_WITH "${${kind}}.*(No such file|not found)")
endforeach()

compile_test(Result.ThatIsReadCompilesQuietly headers_together result.cpp.in "-DREAD=return !")
compile_test(Result.ThatIsIgnoredWarns headers_together result.cpp.in -DREAD= FAILS_WITH "unused-result")
