#include <iterator>

#include <fmt/core.h>

#include <vergence/event_lines.hpp>

#include "base/json.hpp"

namespace vergence {
namespace {

template <class... Args>
void append(std::string& text, fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text), format, std::forward<Args>(args)...);
}

void append_control(std::string& text, const InputEvent& event) {
    append(text, R"(, "control": "{}", "event": "{}")", name(event.control), name(event.kind));
    const bool is_pad = contains(pad_controls | dpad_controls, event.control);
    if (!is_pad || event.kind != InputEvent::Kind::axis) append(text, R"(, "value": {})", event.value);
    if (!is_pad) return;
    append(text, R"(, "axis": [{}, {}])", event.pad.x, event.pad.y);
    if (const auto angle = event.angle()) append(text, R"(, "angle": {})", *angle);
}

void append_input(std::string& text, const InputEvent& event, const Frame& frame, const Input& input) {
    const auto hand = event.hand();
    append(text, R"({{"frame": {}, "{}": "{}")", frame.index(), hand ? "hand" : "tracker",
           hand ? name(*hand) : name(event.role));
    if (event.is_of_control()) {
        append_control(text, event);
    } else {
        if (event.is_of_alias()) append(text, R"(, "alias": {})", detail::json::quoted(input.name(event.alias)));
        append(text, R"(, "event": "{}")", name(event.kind));
    }
    if (event.is_of_control() || event.is_of_alias()) append(text, R"(, "cancelled": {})", event.cancelled);
    if (event.kind == InputEvent::Kind::connected || event.kind == InputEvent::Kind::changed) {
        append(text, R"(, "profile": "{}")", frame.controller(event.role).profile()->path);
    }
    append(text, ", \"device\": {}}}\n", event.device);
}

void append_vector(std::string& text, std::string_view key, glm::vec3 vector) {
    append(text, R"(, "{}": [{:.4f}, {:.4f}, {:.4f}])", key, vector.x, vector.y, vector.z);
}

}  // namespace

void append_event_lines(std::string& text, const Frame& frame, const Input& input) {
    for (const SessionEvent& event : frame.events()) {
        if (event.kind == SessionEvent::Kind::seat_moved) continue;  // No pose jumps, unless `recentered` says so.
        append(text, R"({{"frame": {}, "session": "{}")", frame.index(), name(event.kind));
        if (const auto& device = event.device) {
            append(text, R"(, "device": {}, "role": "{}", "status": "{}")", device->id, name(device->role),
                   name(device->status));
        }
        text += "}\n";
    }
    for (const InputEvent& event : frame.input_events()) append_input(text, event, frame, input);
    for (const TransitionEvent& event : frame.transition_events()) {
        append(text, R"({{"frame": {}, "transition": "{}")", frame.index(), name(event.kind));
        if (event.kind == TransitionEvent::Kind::finished) {
            append(text, R"(, "result": "{}")", name(event.result));
            if (event.error) append(text, R"(, "message": {})", detail::json::quoted(event.error->message));
        }
        text += "}\n";
    }
}

void append_interaction_line(std::string& text, const Frame& frame, const InteractionEvent& event,
                             std::string_view object) {
    using Kind = InteractionEvent::Kind;
    append(text, R"({{"frame": {}, "interaction": "{}", "by": "{}")", frame.index(), name(event.kind),
           name(event.hand));
    if (event.object != 0) append(text, R"(, "object": {})", detail::json::quoted(object));
    if (event.kind == Kind::select || event.kind == Kind::teleported || event.kind == Kind::released) {
        append_vector(text, "position", event.motion.pose.position);
    }
    if (event.motion.velocity) append_vector(text, "velocity", *event.motion.velocity);
    if (event.kind >= Kind::moved) append(text, R"(, "value": {:.4f})", event.value);
    if (event.kind == Kind::released || event.kind == Kind::unused || event.kind == Kind::unpressed)
        append(text, R"(, "cancelled": {})", event.cancelled);
    if (const auto gaze = frame.gaze(); gaze && event.kind == Kind::teleported)
        append_vector(text, "head", gaze->origin);
    text += "}\n";
}

void append_menu_line(std::string& text, const Frame& frame, bool opened) {
    append(text, "{{\"frame\": {}, \"menu\": \"{}\"}}\n", frame.index(), opened ? "opened" : "closed");
}

}  // namespace vergence
