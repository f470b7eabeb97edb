#include "threads.hpp"

#include <thread>

#include "values.hpp"

namespace vergence::python {
namespace {

constexpr std::chrono::seconds longest_wait{5};

std::recursive_timed_mutex& turn_mutex() {
    static auto* const mutex = new std::recursive_timed_mutex;  // A thread may still have it at exit.
    return *mutex;
}

std::uint64_t turns = 0;

}  // namespace

void stay_if_ended(const std::function<void()>& python_call) {
    struct Stay {
        bool has_returned = false;
        ~Stay() {
            while (!has_returned) std::this_thread::sleep_for(std::chrono::hours(1));
        }
    } stay;
    python_call();
    stay.has_returned = true;
}

WithoutGil::~WithoutGil() {
    stay_if_ended([this] { PyEval_RestoreThread(state_); });
}

WithGil::WithGil() {
    stay_if_ended([this] { state_ = PyGILState_Ensure(); });
}

Turn::Turn() {
    if (!turn_mutex().try_lock() && !without_gil([] { return turn_mutex().try_lock_for(longest_wait); })) {
        must<void>(fail(ErrorCode::call_order, "another thread is using a session, and has not let go of it"));
    }
    ++turns;
}

Turn::~Turn() { turn_mutex().unlock(); }

std::uint64_t Turn::count() { return turns; }

}  // namespace vergence::python
