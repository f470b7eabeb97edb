#pragma once

#include <memory>
#include <utility>

namespace vergence {

/// Keeps a handler subscribed for as long as it lives. It may outlive what it was subscribed to, and may be ended
/// from inside any handler, its own too.
///
/// If a handler throws, the other handlers still run and the call that ran them finishes its work. Then it throws the
/// first exception again.
class [[nodiscard]] Subscription {
public:
    Subscription() = default;
    explicit Subscription(std::weak_ptr<bool> active) : active_(std::move(active)) {}
    Subscription(Subscription&&) noexcept = default;
    Subscription& operator=(Subscription&& other) noexcept {
        if (this != &other) {
            reset();
            active_ = std::move(other.active_);
        }
        return *this;
    }
    ~Subscription() { reset(); }

    void reset() noexcept {
        if (const auto active = std::exchange(active_, {}).lock()) *active = false;
    }

private:
    std::weak_ptr<bool> active_;
};

}  // namespace vergence
