#pragma once

#include <string>

#include <vergence/error.hpp>
#include <vergence/launch.hpp>

namespace vergence::detail {

/// Succeeds only once the other program is really running. It inherits nothing but the standard streams.
Result<> start_program(const Launch& launch);

/// Each system's part of that, and its error.
Result<> spawn(const Launch& launch);
Error cannot_start(const Launch& launch, const std::string& cause);

}  // namespace vergence::detail
