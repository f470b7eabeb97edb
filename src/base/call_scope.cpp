#include "base/call_scope.hpp"

namespace vergence::detail {
namespace {

void warn_of(const std::exception_ptr& exception) {
    log(LogLevel::warning, "a callback threw an exception that has no caller to go to: " + describe(exception));
}

}  // namespace

CallScope::CallScope(const std::atomic<bool>* stop)
    : outer_(std::exchange(current, this)),
      outermost_(outer_ != nullptr ? outer_->outermost_ : *this),
      stop_(stop == nullptr && outer_ != nullptr ? outer_->stop_ : stop) {}

CallScope::~CallScope() {
    if (caught_) warn_of(caught_);
    current = outer_;
    deliver_messages();
}

void CallScope::rethrow() {
    if (caught_) std::rethrow_exception(std::exchange(caught_, nullptr));
}

void CallScope::keep_exception(CallScope* scope) {
    if (scope == nullptr || scope->caught_) return warn_of(std::current_exception());
    scope->caught_ = std::current_exception();
}

bool CallScope::may_call_back() { return !Outside().is_stopped(); }

bool CallScope::hold_message(LogLevel level, std::string_view message) {
    if (current != nullptr) current->outermost_.messages_.emplace_back(level, message);
    return current != nullptr;
}

void CallScope::deliver_messages() {
    if (messages_.empty()) return;
    for (const auto& [level, message] : std::exchange(messages_, {})) log(level, message);
}

CallScope::Outside::Outside()
    : left_(std::exchange(current, nullptr)), stop_(left_ != nullptr ? left_->stop_ : nullptr) {
    if (left_ != nullptr) left_->outermost_.deliver_messages();
}

std::string describe(const std::exception_ptr& exception) {
    try {
        std::rethrow_exception(exception);
    } catch (const std::exception& known) {
        return known.what();
    } catch (...) {
        return "something was thrown that is no std::exception";
    }
}

}  // namespace vergence::detail
