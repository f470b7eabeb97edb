#pragma once

#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <vergence/subscription.hpp>

#include "base/call_scope.hpp"

namespace vergence::detail {

/// A list of handlers that may be edited from inside them. One that is removed never runs again; one that is added
/// runs from the next event. What they throw goes to the `CallScope`.
template <class Argument>
class Signal {
public:
    using Event = std::remove_cvref_t<Argument>;

    Subscription subscribe(std::function<void(Argument)> handler) {
        if (!handler) return {};
        const auto slot = slots_.emplace_back(std::make_shared<Slot>(Slot{std::move(handler)}));
        if (depth_ == 0) drop_ended();
        return Subscription(std::shared_ptr<bool>(slot, &slot->active));
    }

    void emit(const Event& event) noexcept { emit_each({&event, 1}); }

    void emit_each(std::span<const Event> events) noexcept {
        if (events.empty() || slots_.empty()) return;
        ++depth_;
        bool any_ended = false;
        for (const CallScope::Outside outside; const Event& event : events) {
            for (std::size_t i = 0, count = slots_.size(); i < count; ++i) {
                const Slot& slot = *slots_[i];
                if (slot.active && !outside.is_stopped()) outside.run([&] { slot.handler(event); });
                any_ended |= !slot.active;
            }
        }
        if (--depth_ == 0 && any_ended) drop_ended();
    }

private:
    struct Slot {
        std::function<void(Argument)> handler;
        bool active = true;
    };

    /// Destroying a handler runs the program's destructors, so the list is whole again before that.
    void drop_ended() {
        std::vector<std::shared_ptr<Slot>> ended;
        for (auto& slot : slots_) {
            if (!slot->active) ended.push_back(std::move(slot));
        }
        std::erase(slots_, nullptr);
    }

    std::vector<std::shared_ptr<Slot>> slots_;
    int depth_ = 0;  ///< Emissions under way. Slots stay where they are until the outermost ends.
};

}  // namespace vergence::detail
