#include "cli/event_prose.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/core.h>

namespace cli {
namespace {

using namespace vergence;
using Kind = InputEvent::Kind;

constexpr std::size_t notes_column = 48;
constexpr std::size_t line_width = 79;

constexpr const char* plain = "0";
constexpr const char* dim = "2";
constexpr const char* bold = "1";
constexpr const char* red = "31";
constexpr const char* green = "32";

std::string printable(std::string_view name) {
    std::string words(name);
    std::ranges::replace_if(words, [](unsigned char letter) { return letter < ' '; }, ' ');
    return words;
}

/// 17 columns wide.
std::string gauge(const InputEvent& event) {
    if (contains(analog_controls, event.control)) {
        std::string bar;
        for (int cell = 0; cell < 10; ++cell) bar += cell < std::lround(event.value * 10) ? "█" : "·";
        return fmt::format("{} {:.2f}  ", bar, event.value);
    }
    if (!contains(pad_controls, event.control)) return std::string(17, ' ');
    const auto angle = event.angle();
    return fmt::format("{:+.2f} {:+.2f} {} ", event.pad.x, event.pad.y,
                       angle ? fmt::format("{:3.0f}°", *angle) : "    ");
}

bool is_of_controller(const InputEvent& event) { return !event.is_of_control() && !event.is_of_alias(); }

}  // namespace

EventProse::EventProse(bool is_terminal)
    : is_terminal_(is_terminal), has_color_(is_terminal && std::getenv("NO_COLOR") == nullptr) {}

std::string EventProse::styled(const char* style, std::string_view words) const {
    return has_color_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, words) : std::string(words);
}

/// `events` are all of one control, or are one that is about the whole controller.
std::string EventProse::describe(std::span<const InputEvent> events, const Frame& frame, const Input& input) const {
    const InputEvent& first = events.front();
    const auto hand = first.hand();
    const std::string who =
        styled(hand == Hand::left ? "36" : "33", fmt::format("{:<7} ", hand ? name(*hand) : name(first.role)));
    if (is_of_controller(first)) {
        const bool names_profile = first.kind == Kind::connected || first.kind == Kind::changed;
        return who + styled(bold, name(first.kind)) +
               (names_profile ? fmt::format(": {}", frame.controller(first.role).profile()->name) : "");
    }

    std::string line = fmt::format("{}{:<11}{}", who, name(first.control), gauge(first));
    std::size_t column = notes_column;
    const auto add = [&](const char* style, const std::string& note) {
        if (column > notes_column && column + note.size() > line_width) {
            line += '\n' + std::string(column = notes_column, ' ');
        }
        line += styled(style, note) + ' ';
        column += note.size() + 1;
    };
    for (const InputEvent& event : events) {
        if (event.is_of_control() && event.kind != Kind::axis) add(plain, std::string(name(event.kind)));
    }
    for (const InputEvent& event : events) {
        if (event.is_of_alias())
            add(event.kind == Kind::on ? green : dim,
                fmt::format("[{} {}]", printable(input.name(event.alias)), name(event.kind)));
    }
    if (first.cancelled) add(red, "cancelled");
    return line.erase(line.find_last_not_of(' ') + 1);
}

void EventProse::put(std::string& text, const std::string& line, bool passing) {
    if (line_is_open_) text += "\r\x1b[K";
    line_is_open_ = passing && is_terminal_;
    text += line_is_open_ ? line : line + '\n';
}

void EventProse::append(std::string& text, const Frame& frame, const Input& input) {
    if (!start_) start_ = frame.display_time();
    if (frame.events().empty() && frame.input_events().empty()) return;
    const std::string when = styled(dim, fmt::format("{:8.2f} s  ", Seconds(frame.display_time() - *start_).count()));

    for (const SessionEvent& event : frame.events()) {
        if (event.kind == SessionEvent::Kind::seat_moved) continue;  // No pose jumps, unless `recentered` says so.
        if (!event.device) put(text, when + styled(bold, name(event.kind)), false);
    }
    for (std::span<const InputEvent> rest = frame.input_events(); !rest.empty();) {
        const InputEvent& first = rest.front();
        const auto end = std::find_if(rest.begin() + 1, rest.end(), [&](const InputEvent& event) {
            return is_of_controller(first) || is_of_controller(event) || event.role != first.role ||
                   event.control != first.control;
        });
        put(text, when + describe({rest.begin(), end}, frame, input), first.kind == Kind::axis && !first.cancelled);
        rest = {end, rest.end()};
    }
}

void EventProse::finish(std::string& text) {
    if (std::exchange(line_is_open_, false)) text += '\n';
}

}  // namespace cli
