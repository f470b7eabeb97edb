#pragma once

#include <span>
#include <vector>

#include <vergence/input_event.hpp>

namespace vergence::detail {

/// A frame's events. Room is made for each controller beforehand, so adding one is a copy and nothing more.
class EventList {
public:
    /// For the worst frame: every stage, axis and alias cancelled and begun again, and every announcement.
    void add_controller() {
        const std::size_t count = span().size();
        events_.resize(events_.size() + 2 * (control_count * (stage_count + 1) + max_aliases) + 8);
        end_ = events_.data() + count;
    }

    void clear() { end_ = events_.data(); }
    void push_back(const InputEvent& event) { *end_++ = event; }
    std::span<const InputEvent> span() const { return {events_.data(), end_}; }

private:
    std::vector<InputEvent> events_;
    InputEvent* end_ = nullptr;
};

}  // namespace vergence::detail
