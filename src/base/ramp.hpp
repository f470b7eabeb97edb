#pragma once

#include <optional>

#include <vergence/time.hpp>

namespace vergence::detail {

/// A value that goes evenly to its goal, on display time.
template <class Value>
class Ramp {
public:
    explicit Ramp(Value value) : from_(value), goal_(value), value_(value) {}

    /// It sets out at the next `advance`, from where it is.
    void go_to(Value goal, Duration time) {
        from_ = value_;
        goal_ = goal;
        time_ = time;
        start_.reset();
        arrived_ = false;
    }

    void advance(Time now) {
        if (arrived_) return;
        if (!start_) start_ = now;
        // A stepped clock's periods are rounded, and must not cost a fade an extra frame.
        arrived_ = now - *start_ + std::chrono::microseconds(1) >= time_;
        value_ = arrived_ ? goal_ : from_ + (goal_ - from_) * (Seconds(now - *start_) / Seconds(time_));
    }

    const Value& value() const { return value_; }
    bool arrived() const { return arrived_; }

private:
    Value from_;
    Value goal_;
    Value value_;
    Duration time_{};
    std::optional<Time> start_;
    bool arrived_ = true;
};

}  // namespace vergence::detail
