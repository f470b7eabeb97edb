#pragma once

#include <atomic>
#include <mutex>
#include <shared_mutex>

namespace vergence::detail {

/// Lets many threads use something while it is open. It starts closed.
class SharedAccess {
public:
    void open() { is_open_ = true; }

    /// Waits only for the uses under way. New ones do not take the lock, or they could keep it for ever.
    void close() {
        is_open_ = false;
        const std::scoped_lock lock(mutex_);
    }

    template <class Use>
    void if_open(Use use) const {
        if (!is_open_) return;
        const std::shared_lock lock(mutex_);
        if (is_open_) use();
    }

private:
    std::atomic<bool> is_open_ = false;
    mutable std::shared_mutex mutex_;
};

}  // namespace vergence::detail
