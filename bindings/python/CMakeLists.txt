# The package is put together in python/vergence of the build folder, where it can be imported as it is.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
if(NOT nanobind_DIR)
    execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    list(APPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/build/nanobind/usr)
endif()
find_package(nanobind 2.5 CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/vergence)
nanobind_add_module(_native NB_STATIC NB_DOMAIN vergence
    arrays.cpp body.cpp callbacks.cpp frame.cpp graphics.cpp input.cpp interaction.cpp menu.cpp module.cpp overlays.cpp
    records.cpp session.cpp signals_${vergence_system}.cpp simulator.cpp space.cpp threads.cpp transitions.cpp values.cpp)
target_compile_features(_native PRIVATE cxx_std_20)
target_link_libraries(_native PRIVATE vergence::ui Python::NumPy)
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
if(VERGENCE_PRECOMPILE)
    target_precompile_headers(_native PRIVATE third_party.hpp)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(_native PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
endif()
if(UNIX)
    target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
endif()

add_custom_target(vergence_python ALL)
add_dependencies(vergence_python _native)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/vergence vergence/*.py vergence/py.typed)
foreach(module IN LISTS modules)
    configure_file(vergence/${module} ${package}/${module} COPYONLY)
endforeach()
list(TRANSFORM modules PREPEND ${package}/)

# The stub comes from the module itself, so it is left out where that cannot run.
if(NOT CMAKE_CROSSCOMPILING)
    nanobind_add_stub(vergence_stub MODULE vergence._native OUTPUT ${package}/_native.pyi
                      PYTHON_PATH ${PROJECT_BINARY_DIR}/python DEPENDS _native ${modules})
    add_dependencies(vergence_python vergence_stub)
    list(APPEND modules ${package}/_native.pyi)
endif()

install(TARGETS _native DESTINATION vergence COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${modules} DESTINATION vergence COMPONENT python EXCLUDE_FROM_ALL)
