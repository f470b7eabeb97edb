#include <unistd.h>

#include "platform/mutex_owner.hpp"

namespace vergence::detail {

// glibc notes the owner, for debuggers. Only this thread can write its own id there, so no order is needed.
bool is_held_by_this_thread([[maybe_unused]] std::mutex& mutex) {
#ifdef __GLIBC__
    thread_local const pid_t self = gettid();
    return __atomic_load_n(&mutex.native_handle()->__data.__owner, __ATOMIC_RELAXED) == self;
#else
    return false;
#endif
}

}  // namespace vergence::detail
