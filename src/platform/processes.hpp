#pragma once

namespace vergence::detail {

/// Whether a process of this name, less any `.exe`, can be seen. One in another container may not be.
bool is_running(const char* program);

}  // namespace vergence::detail
