#pragma once

#include <cstdint>

namespace vergence::detail {

/// Whether a process of this name, less any `.exe`, can be seen. One in another container may not be.
bool is_running(const char* program);

std::uint32_t own_process_id();
bool has_ended(std::uint32_t process_id);

}  // namespace vergence::detail
