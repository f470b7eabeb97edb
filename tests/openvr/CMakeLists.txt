if(NOT VERGENCE_OPENVR)
    return()
elseif(NOT WIN32 AND NOT VERGENCE_OPENVR_LIBRARY)
    message(FATAL_ERROR "The OpenVR tests need libopenvr_api: run scripts/fetch-openvr")
endif()
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenGL REQUIRED)
find_package(Vulkan REQUIRED)

# For each of OpenVR's interfaces, a class whose every function refuses. The mock overrides those that it acts out.
# A macro lists the class and its functions in order, for its function table.
file(READ ${VERGENCE_OPENVR_INCLUDE_DIR}/openvr.h header)
set(classes "")
foreach(interface IVRSystem IVRChaperone IVRCompositor IVROverlay IVRInput)
    string(FIND "${header}" "class ${interface}\n" first)
    string(FIND "${header}" "static const char * const ${interface}_Version" end)
    math(EXPR length "${end} - ${first}")
    string(SUBSTRING "${header}" ${first} ${length} class)
    string(REGEX MATCHALL "\n[ \t]*virtual [^(]*\\(" methods "${class}")
    list(TRANSFORM methods REPLACE ".*[ \t*]([A-Za-z0-9_]+) *\\($" "&${interface}::\\1")
    list(JOIN methods ", " methods)
    string(APPEND classes "#define METHODS_OF_${interface} ${interface}, ${methods}\n")
    string(REPLACE "class ${interface}" "class Refusing${interface} : public ${interface}" class "${class}")
    string(REGEX REPLACE "\\) *= *0 *;" ") override { steamvr::refuse(__func__); }" class "${class}")
    string(APPEND classes "${class}")
endforeach()
file(CONFIGURE OUTPUT generated/refusing.h CONTENT "#pragma once\nnamespace vr {\n@classes@}\n" @ONLY)

add_library(steamvr_mock SHARED
    mock/compositor.cpp mock/direct3d_${vergence_system}.cpp mock/input.cpp mock/system.cpp mock/view.cpp)
set_target_properties(steamvr_mock PROPERTIES PREFIX "" DISABLE_PRECOMPILE_HEADERS ON)
target_include_directories(steamvr_mock SYSTEM PUBLIC ${VERGENCE_OPENVR_INCLUDE_DIR}
                                                 PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(steamvr_mock PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(steamvr_mock PRIVATE glm::glm nlohmann_json::nlohmann_json Vulkan::Vulkan)
vergence_target(steamvr_mock)
# It traces a ray for every pixel.
set_source_files_properties(mock/view.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")

# These join the contract suite's own program.
add_library(test_openvr OBJECT
    openvr_test.cpp quirks_test.cpp steam_room.cpp system_${vergence_system}_test.cpp tracking_test.cpp)
target_include_directories(test_openvr PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_openvr PUBLIC steamvr_mock test_command test_program)
vergence_target(test_openvr)

# The mock goes where Valve's library looks for a runtime's client, under the folder that VR_OVERRIDE names.
if(WIN32)
    set(steamvr ${PROJECT_BINARY_DIR})  # So it is beside the test program, which links it.
    set_target_properties(steamvr_mock PROPERTIES OUTPUT_NAME vrclient_x64)
    target_link_libraries(steamvr_mock PRIVATE OpenGL::GL dxgi)
    target_link_options(steamvr_mock PRIVATE LINKER:--exclude-libs=ALL)  # It has the compiler's libraries inside.
    target_link_libraries(test_openvr PRIVATE nlohmann_json::nlohmann_json)
    # The mock exports its copies of inline functions too, and the static libstdc++ has some of the same.
    target_link_options(test_openvr INTERFACE LINKER:--allow-multiple-definition)

    add_library(openvr_api_mock MODULE mock/openvr_api.cpp)
    set_target_properties(openvr_api_mock PROPERTIES OUTPUT_NAME openvr_api PREFIX "" DISABLE_PRECOMPILE_HEADERS ON
                                                     LIBRARY_OUTPUT_DIRECTORY ${steamvr}/bin/win64)
    target_compile_definitions(openvr_api_mock PRIVATE VR_API_EXPORT)
    target_include_directories(openvr_api_mock PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
    target_include_directories(openvr_api_mock SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
    target_link_libraries(openvr_api_mock PRIVATE glm::glm steamvr_mock)
    vergence_target(openvr_api_mock)
    # An object library does not pass a dependency on to the program.
    add_library(needs_openvr_api_mock INTERFACE)
    add_dependencies(needs_openvr_api_mock openvr_api_mock)
    target_link_libraries(test_openvr INTERFACE needs_openvr_api_mock)
else()
    set(steamvr ${CMAKE_CURRENT_BINARY_DIR}/steamvr)
    set_target_properties(steamvr_mock PROPERTIES OUTPUT_NAME vrclient LIBRARY_OUTPUT_DIRECTORY ${steamvr}/bin/linux64)
    target_link_libraries(steamvr_mock PRIVATE OpenGL::OpenGL)
    # Or it would allocate through the test's copies of the standard containers, and be counted as the library.
    target_link_options(steamvr_mock PRIVATE LINKER:-Bsymbolic-functions)
    target_link_libraries(test_openvr PUBLIC test_openxr_spy INTERFACE $<TARGET_OBJECTS:test_openxr_spy>)
endif()
file(MAKE_DIRECTORY ${steamvr}/xrizer)  # A path through this makes the mock pass for xrizer.
target_compile_definitions(test_openvr PRIVATE STEAMVR_MOCK="${steamvr}")
