#include "platform/mutex_owner.hpp"

namespace vergence::detail {

bool is_held_by_this_thread(std::mutex& /*mutex*/) { return false; }

}  // namespace vergence::detail
