#pragma once

#include <string>

namespace vergence::detail {

/// As UTF-8. Empty if it is not set.
std::string environment_variable(const char* name);

}  // namespace vergence::detail
