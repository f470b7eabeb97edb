find_package(fmt REQUIRED GLOBAL)
find_package(glm REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
find_package(tl-expected REQUIRED GLOBAL)

# The JSON libraries are all headers, so a program that links the installed libraries needs neither.
vergence_module(base IN vergence_core
    HEADERS desktop_keys.hpp error.hpp log.hpp pixels.hpp runtime_kind.hpp sides.hpp subscription.hpp time.hpp utf8.hpp
            version.hpp
    SOURCES call_scope.cpp error.cpp json.cpp json_document.cpp log.cpp text_file.cpp utf8.cpp
    LINKS fmt::fmt glm::glm tl::expected Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
find_path(VERGENCE_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
target_include_directories(vergence.base SYSTEM PRIVATE ${VERGENCE_RAPIDJSON_INCLUDE_DIR})
target_link_libraries(vergence_core PUBLIC glm::glm tl::expected)
