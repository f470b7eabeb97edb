#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>

#include <vergence/frame.hpp>
#include <vergence/interaction_event.hpp>
#include <vergence/mouse_event.hpp>

namespace test {

/// Keeps the books on all that begins and must end. It throws at a second begin, or at an end with no begin.
class Ledger {
public:
    void note(const vergence::Frame& frame) {
        for (const vergence::InputEvent& event : frame.input_events()) note(event);
        for (const vergence::SessionEvent& event : frame.events()) {
            using enum vergence::SessionEvent::Kind;
            pair(event.kind, paused, resumed, "pause");
            pair(event.kind, runtime_lost, runtime_restored, "lost runtime");
        }
        for (const vergence::TransitionEvent& event : frame.transition_events()) {
            using enum vergence::TransitionEvent::Kind;
            pair(event.kind, started, finished, "transition");
            pair(event.kind, fade_out, fade_in, "fade");
        }
    }

    void note(const vergence::InteractionEvent& event) {
        using enum vergence::InteractionEvent::Kind;
        const int hand = static_cast<int>(event.hand);
        pair(event.kind, pointer_enter, pointer_leave, "pointer on a thing", hand);
        pair(event.kind, touched, untouched, "hand on a thing", hand);
        pair(event.kind, grabbed, released, "grab", hand);
        pair(event.kind, used, unused, "use", hand);
        pair(event.kind, pressed, unpressed, "button", static_cast<int>(event.object));
        if (event.kind == moved) count("mechanism");
        if (event.kind == snapped) count("snap");
        if (event.kind == teleported) count("teleport");
    }

    void note(const vergence::MouseEvent& event) {
        using enum vergence::MouseEvent::Kind;
        pair(event.kind, enter, leave, "pointer on an overlay", static_cast<int>(event.pointer));
        pair(event.kind, button_down, button_up, "click on an overlay", static_cast<int>(event.pointer));
    }

    void count(std::string_view what) { ++counts_[what]; }

    /// How often each kind of thing began.
    const std::map<std::string_view, std::uint64_t>& counts() const { return counts_; }

    /// Something that has not ended, or nothing.
    std::string_view unended() const { return open_.empty() ? "" : std::get<0>(*open_.begin()); }

private:
    void note(const vergence::InputEvent& event) {
        using enum vergence::InputEvent::Kind;
        const int role = static_cast<int>(event.role);
        const int control = static_cast<int>(event.control);
        pair(event.kind, touch, untouch, "touch", role, control);
        pair(event.kind, hairline_on, hairline_off, "hairline", role, control);
        pair(event.kind, press, release, "press", role, control);
        pair(event.kind, click, unclick, "click", role, control);
        if (event.alias != vergence::Alias::pointer_set)
            pair(event.kind, on, off, "alias", role, static_cast<int>(event.alias));
    }

    template <class Kind>
    void pair(Kind kind, Kind begin, Kind end, std::string_view what, int whose = 0, int which = 0) {
        if (kind == begin && !open_.emplace(what, whose, which).second)
            throw std::logic_error(std::string(what) + " began twice");
        if (kind == end && open_.erase({what, whose, which}) == 0)
            throw std::logic_error(std::string(what) + " ended with no begin");
        if (kind == begin) count(what);
    }

    std::set<std::tuple<std::string_view, int, int>> open_;
    std::map<std::string_view, std::uint64_t> counts_;
};

}  // namespace test
