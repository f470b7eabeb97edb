if(NOT VERGENCE_OPENVR)
    return()
elseif(NOT VERGENCE_OPENVR_LIBRARY)
    message(FATAL_ERROR "The OpenVR tests need libopenvr_api: run scripts/fetch-openvr")
endif()
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)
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

# Where Valve's library looks for a runtime's client, under the folder that VR_OVERRIDE names.
set(steamvr ${CMAKE_CURRENT_BINARY_DIR}/steamvr)
add_library(steamvr_mock SHARED mock/compositor.cpp mock/input.cpp mock/system.cpp mock/view.cpp)
set_target_properties(steamvr_mock PROPERTIES OUTPUT_NAME vrclient PREFIX "" DISABLE_PRECOMPILE_HEADERS ON
                                                LIBRARY_OUTPUT_DIRECTORY ${steamvr}/bin/linux64)
target_include_directories(steamvr_mock SYSTEM PUBLIC ${VERGENCE_OPENVR_INCLUDE_DIR}
                                                 PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(steamvr_mock PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(steamvr_mock PRIVATE glm::glm nlohmann_json::nlohmann_json OpenGL::OpenGL Vulkan::Vulkan)
# Or it would allocate through the test's copies of the standard containers, and be counted as the library.
target_link_options(steamvr_mock PRIVATE LINKER:-Bsymbolic-functions)
vergence_target(steamvr_mock)
# It traces a ray for every pixel.
set_source_files_properties(mock/view.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")

# These join the contract suite's own program.
add_library(test_openvr OBJECT openvr_test.cpp quirks_test.cpp steam_room.cpp tracking_test.cpp)
target_link_libraries(test_openvr PUBLIC steamvr_mock test_command test_openxr_spy test_program
                                  INTERFACE $<TARGET_OBJECTS:test_openxr_spy>)
target_compile_definitions(test_openvr PRIVATE STEAMVR_MOCK="${steamvr}")
vergence_target(test_openvr)
