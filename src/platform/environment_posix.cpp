#include <cstdlib>

#include "platform/environment.hpp"

namespace vergence::detail {

std::string environment_variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

void set_environment_variable(const char* name, const std::string& value) {
    value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
}

}  // namespace vergence::detail
