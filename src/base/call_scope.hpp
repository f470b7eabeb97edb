#pragma once

#include <atomic>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include <vergence/log.hpp>

namespace vergence::detail {

/// Spans a call into the library that may run the program's own code.
///
/// Log messages wait until the call ends or calls back, so that the sink runs under no lock of ours and may use the
/// library. An exception from a callback waits too, so that the call's bookkeeping is finished.
class CallScope {
public:
    /// Once `stop` is set, no more handlers run in this call.
    explicit CallScope(const std::atomic<bool>* stop = nullptr);
    CallScope(const CallScope&) = delete;
    CallScope& operator=(const CallScope&) = delete;
    /// An exception that was not thrown again is logged.
    ~CallScope();

    /// Throws the first that was caught, if there was one.
    void rethrow();
    bool has_caught() const { return static_cast<bool>(caught_); }

    /// Runs more of the library, which may throw what it has caught.
    template <class Work>
    void attempt(Work&& work) noexcept {
        try {
            work();
        } catch (...) {
            keep_exception(this);
        }
    }

    /// Ask just before calling back. It delivers the waiting messages first, since the sink too may stop the call.
    static bool may_call_back();

    /// False if the message is to be delivered now.
    static bool hold_message(LogLevel level, std::string_view message);

    /// While it lives, the thread is in the program's code, and in no scope.
    class Outside {
    public:
        Outside();
        Outside(const Outside&) = delete;
        Outside& operator=(const Outside&) = delete;
        ~Outside() { current = left_; }

        bool is_stopped() const { return stop_ != nullptr && *stop_; }

        /// False if it threw.
        template <class Callback>
        bool run(Callback&& callback) const noexcept {
            try {
                callback();
                return true;
            } catch (...) {
                keep_exception(left_);
                return false;
            }
        }

    private:
        CallScope* left_;
        const std::atomic<bool>* stop_;
    };

private:
    static void keep_exception(CallScope* scope);
    void deliver_messages();

    static inline thread_local CallScope* current = nullptr;

    CallScope* outer_;
    CallScope& outermost_;
    const std::atomic<bool>* stop_;
    std::exception_ptr caught_;
    std::vector<std::pair<LogLevel, std::string>> messages_;  ///< In the outermost.
};

/// Runs one of the program's callbacks. False if it threw.
template <class Callback>
bool call_back(Callback&& callback) noexcept {
    return CallScope::Outside().run(callback);
}

/// Its `what()`, if it has one.
std::string describe(const std::exception_ptr& exception);

}  // namespace vergence::detail
