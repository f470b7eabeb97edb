#pragma once

#include <string>

#include <vergence/frame.hpp>
#include <vergence/input.hpp>

namespace cli {

/// Events for people: a line for each control in a frame, with its aliases on the same line.
class EventProse {
public:
    /// In a terminal there is colour, and a line that only shows movement is written over by the next.
    explicit EventProse(bool is_terminal);

    void append(std::string& text, const vergence::Frame& frame, const vergence::Input& input);

    /// Ends the line that may still be open.
    void finish(std::string& text);

private:
    std::string styled(const char* style, std::string_view words) const;
    std::string describe(std::span<const vergence::InputEvent> events, const vergence::Frame& frame,
                         const vergence::Input& input) const;
    void put(std::string& text, const std::string& line, bool passing);

    bool is_terminal_;
    bool has_color_;
    bool line_is_open_ = false;
    std::optional<vergence::Time> start_;
};

}  // namespace cli
