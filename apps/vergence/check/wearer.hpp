#pragma once

#include <functional>
#include <optional>
#include <string>

#include "check/trial.hpp"

namespace check {

enum class Answer { yes, no, none };

/// Asks the person in the headset, on a panel and in the terminal.
class Wearer {
public:
    /// The panel's middle is this far ahead of `place()`, in metres.
    static constexpr float distance = 1.5F;

    explicit Wearer(Trial& trial) : trial_(trial) {}

    /// Where their head was when this was first called, levelled. It holds for all questions.
    vergence::Pose place();

    /// `each_frame` runs while it waits. Once a question has gone unanswered, no more are put.
    Answer ask(const std::string& question, const std::function<void(const vergence::Frame&)>& each_frame = {});

private:
    Trial& trial_;
    std::optional<vergence::Pose> place_;
    bool has_left_ = false;
};

}  // namespace check
