#pragma once

#include <cstdint>

#include "signals.hpp"
#include "third_party.hpp"

/// The GIL, and the lock that keeps Python's threads from using a session at the same time.
namespace vergence::python {

/// Python ends a thread that wants the GIL during the interpreter's exit by unwinding its stack, which the library's
/// frames would not survive. Such a thread waits here, in `python_call`, for the process to end.
void stay_if_ended(const std::function<void()>& python_call);

/// Lets go of the GIL while it lives.
class WithoutGil {
public:
    WithoutGil() : state_(PyEval_SaveThread()) {}
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil();

private:
    HeldSignals signals_{true};
    PyThreadState* state_;
};

/// Holds the GIL while it lives, on any thread.
class WithGil {
public:
    WithGil();
    WithGil(const WithGil&) = delete;
    WithGil& operator=(const WithGil&) = delete;
    ~WithGil() { PyGILState_Release(state_); }

private:
    HeldSignals signals_{false};
    PyGILState_STATE state_{};
};

/// For calls that only one thread may make at a time. The GIL is not enough, since a wait lets go of it.
class Turn {
public:
    /// It throws if another thread keeps its turn for seconds.
    Turn();
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

    /// How many have been taken.
    static std::uint64_t count();
};

inline constexpr nb::call_guard<Turn> in_turn;

template <class Work>
auto without_gil(Work work) {
    const WithoutGil released;
    return work();
}

}  // namespace vergence::python
