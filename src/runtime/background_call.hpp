#pragma once

#include <memory>
#include <thread>

#include "runtime/runtime.hpp"

namespace vergence::detail {

/// A call to a runtime that may never return, on a thread of its own. Those to one runtime run one at a time, since
/// a process may have only one connection. Destroying one that is not done gives up on it.
class BackgroundCall {
public:
    BackgroundCall(RuntimeKind kind, Runtime::Search job);
    BackgroundCall(const BackgroundCall&) = delete;
    BackgroundCall& operator=(const BackgroundCall&) = delete;
    ~BackgroundCall();

    /// The result, if it comes within `timeout`. After two seconds in all, the log says that it is waiting.
    std::optional<Result<Runtime::Found>> take(Duration timeout);

private:
    struct Shared;

    std::shared_ptr<Shared> shared_;
    Time started_;
    bool has_said_so_ = false;
    std::thread worker_;
};

/// For questions that a program asks before it shows anything.
inline constexpr Duration question_timeout = std::chrono::seconds(10);

/// Waits for a `BackgroundCall`. It fails with `no_headset` after `timeout`, or once `keep_waiting` says no.
Result<Runtime::Found> call_within(RuntimeKind kind, Duration timeout, Runtime::Search job,
                                   const std::function<bool()>& keep_waiting = {});

/// Within `question_timeout`.
template <class T>
Result<T> ask(RuntimeKind kind, std::function<Result<T>()> question) {
    const auto answer =
        call_within(kind, question_timeout, [question = std::move(question)]() -> Result<Runtime::Found> {
            return std::make_shared<Result<T>>(question());
        });
    return answer ? std::move(*std::static_pointer_cast<Result<T>>(*answer)) : fail(answer.error());
}

}  // namespace vergence::detail
