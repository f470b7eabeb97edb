#pragma once

#include <string>

namespace vergence::detail {

/// As UTF-8. Empty if it is not set.
std::string environment_variable(const char* name);

/// For programs that are started from now on. An empty value removes it.
void set_environment_variable(const char* name, const std::string& value);

}  // namespace vergence::detail
