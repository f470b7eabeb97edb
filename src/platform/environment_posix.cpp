#include <cstdlib>

#include "platform/environment.hpp"

namespace vergence::detail {

std::string environment_variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace vergence::detail
