#pragma once

#include <memory>

/// Drivers and runtimes have static objects, which are destroyed before those of the program that loaded them. So what
/// the program lets go of after `main` must not call them, and is left for the system to clean up.
namespace vergence::detail {

/// Call it after loading a driver or a runtime. `is_exiting` then turns true before that one's objects are destroyed.
void watch_for_exit();
bool is_exiting();

/// It is never destroyed, and stays in reach so that a leak checker is content.
void abandon(const void* object);

/// Owns an object whose destructor calls a driver or a runtime.
struct DeleteUnlessExiting {
    template <class T>
    void operator()(T* object) const {
        is_exiting() ? abandon(object) : delete object;
    }
};

template <class T, class... Args>
std::shared_ptr<T> make_shared_until_exit(Args&&... arguments) {
    watch_for_exit();
    return {new T(std::forward<Args>(arguments)...), DeleteUnlessExiting{}};
}

}  // namespace vergence::detail
