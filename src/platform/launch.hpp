#pragma once

#include <vergence/error.hpp>
#include <vergence/launch.hpp>

namespace vergence::detail {

/// Succeeds only once the other program is really running. It inherits nothing but the standard streams.
Result<> start_program(const Launch& launch);

}  // namespace vergence::detail
