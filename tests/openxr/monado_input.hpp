#pragma once

#include <algorithm>

#include <gmock/gmock.h>

#include <vergence/log.hpp>
#include <vergence/session.hpp>

#include "openxr/acts.hpp"
#include "support/expect.hpp"
#include "support/monado.hpp"

namespace test {

using namespace vergence;
using Lines = std::vector<std::string>;

/// "left_hand trigger press, release!": a control's events share a line, and a cancelled one has a mark.
inline void append(Lines& lines, const InputEvent& event) {
    if (event.is_of_alias()) return;
    std::string subject = std::string(name(event.role)) + " ";
    if (event.is_of_control()) subject += std::string(name(event.control)) + " ";
    const std::string what = std::string(name(event.kind)) + (event.cancelled ? "!" : "");
    if (event.is_of_control() && !lines.empty() && lines.back().starts_with(subject)) {
        lines.back() += ", " + what;
    } else {
        lines.push_back(subject + what);
    }
}

/// All that a program is told in one frame.
struct Told {
    explicit Told(const Frame& frame) : input(frame.input_events().begin(), frame.input_events().end()) {
        for (const SessionEvent& event : frame.events())
            session.emplace_back(name(event.kind), event.device ? name(event.device->role) : "");
    }

    std::vector<std::pair<std::string_view, std::string_view>> session;
    std::vector<InputEvent> input;
};

/// A session, without graphics unless a test gives it some, with the spy noting what is suggested.
class MonadoInput : public testing::Test {
public:
    struct Suggestion {
        std::string profile;
        std::vector<std::pair<XrAction, std::string>> bindings;
        XrResult result = XR_SUCCESS;

        bool mentions(std::string_view word) const {
            return std::ranges::any_of(bindings,
                                       [&](const auto& it) { return it.second.find(word) != std::string::npos; });
        }
    };

    MonadoInput() {
        Spy::reset();
        REPLACE_XR(xrSuggestInteractionProfileBindings, [this](auto real, XrInstance handle, auto info) {
            instance = handle;
            Suggestion suggestion{text(info->interactionProfile).substr(profile_prefix.size())};
            for (auto [action, path] : std::span(info->suggestedBindings, info->countSuggestedBindings))
                suggestion.bindings.emplace_back(action, text(path));
            const std::optional<XrResult> answer = answer_suggestion(suggestion);
            suggestion.result = answer ? *answer : real(handle, info);
            return suggestions.emplace_back(std::move(suggestion)).result;
        });
    }

    ~MonadoInput() override {
        session.reset();
        set_log_sink({});
        Spy::reset();
    }

    std::string text(XrPath path) const { return act::text_of(instance, path); }

    void open(const Graphics& graphics = {}) {
        session = must(Session::open({.graphics = graphics, .runtime = RuntimeKind::openxr}));
        run_until([&] { return input().left().connected() && input().right().connected(); });
        heard.clear();
    }

    void step(int frames = 1) {
        for (int i = 0; i < frames; ++i) {
            Frame frame = session->next_frame().value();
            for (const InputEvent& event : frame.input_events()) append(heard, event);
            history.emplace_back(frame);
            devices.assign(frame.devices().begin(), frame.devices().end());
            focused = frame.focused();
            must(frame.submit());
        }
    }

    void run_until(const std::function<bool()>& condition) {
        for (int frames = 0; frames < 3000; ++frames) {
            step();
            if (condition()) return;
        }
        throw std::runtime_error("what the test waits for never happened");
    }

    /// The events since it was last asked, and of a few frames more.
    Lines settle() {
        step(3);
        return std::exchange(heard, {});
    }

    /// Sends the remote state, and gives the events that come of it.
    Lines send() {
        remote->send();
        run_until([&] { return !heard.empty(); });
        return settle();
    }

    Input& input() { return session->input(); }
    monado::WireController& wire(Hand hand) { return remote->state.hands[hand]; }

    const Device& device(Role role) const {
        const Device* found = find_device(devices, role);
        if (found == nullptr) throw std::runtime_error("the device is not connected");
        return *found;
    }

    static constexpr std::string_view profile_prefix = "/interaction_profiles/";

    /// Answers in the runtime's place, if it gives anything.
    std::function<std::optional<XrResult>(const Suggestion&)> answer_suggestion = [](const Suggestion&) {
        return std::nullopt;
    };

    std::optional<monado::Remote> remote{std::in_place};
    std::optional<Session> session;
    XrInstance instance = XR_NULL_HANDLE;
    std::vector<Suggestion> suggestions;
    Lines heard;
    std::vector<Told> history;
    std::vector<Device> devices;
    bool focused = false;
};

}  // namespace test
