#pragma once

#include <mutex>

namespace vergence::detail {

/// Whether the calling thread has locked it. False where the system does not tell.
bool is_held_by_this_thread(std::mutex& mutex);

}  // namespace vergence::detail
