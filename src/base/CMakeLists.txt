find_package(fmt REQUIRED GLOBAL)
find_package(glm REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
find_package(tl-expected REQUIRED GLOBAL)

# nlohmann-json is all headers, so a program that links the installed libraries does not need it.
vergence_module(base IN vergence_core
    HEADERS desktop_keys.hpp error.hpp log.hpp pixels.hpp runtime_kind.hpp sides.hpp subscription.hpp time.hpp utf8.hpp
            version.hpp
    SOURCES call_scope.cpp error.cpp json.cpp log.cpp text_file.cpp utf8.cpp
    LINKS fmt::fmt glm::glm tl::expected Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_link_libraries(vergence_core PUBLIC glm::glm tl::expected)
