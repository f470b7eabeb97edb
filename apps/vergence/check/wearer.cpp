#include "check/wearer.hpp"

#include <utility>

#include <imgui.h>

#include <vergence/panel.hpp>

#include "platform/process.hpp"

namespace check {
namespace {

using namespace std::chrono_literals;
using namespace vergence;
using cli::must;

constexpr Duration patience = 30s;

/// A press any sooner was meant for the question before.
constexpr Duration reading_time = 400ms;

std::optional<Answer> pressed_answer(const Frame& frame) {
    for (const Hand hand : both_hands) {
        const Controller& controller = frame.controller(role_of(hand));
        if (controller.just_pressed(Control::trigger)) return hand == Hand::right ? Answer::yes : Answer::no;
    }
    return std::nullopt;
}

/// A line counts by its first letter. `first` keeps that until the line ends.
std::optional<Answer> typed_answer(char& first) {
    constexpr int most_a_frame = 256;
    for (int count = 0; count < most_a_frame; ++count) {
        const std::optional<char> typed = cli::read_typed();
        if (!typed) break;
        if (first == 0 && *typed > ' ') first = *typed;
        if (*typed != '\n') continue;
        const char letter = std::exchange(first, 0);
        if (letter == 'y' || letter == 'Y') return Answer::yes;
        if (letter == 'n' || letter == 'N') return Answer::no;
        if (letter == 's' || letter == 'S') return Answer::none;
    }
    return std::nullopt;
}

}  // namespace

Pose Wearer::place() {
    if (!place_) trial_.run(1, [&](Frame& frame) { place_ = levelled(frame.head().value_or(frame.views()[0].pose)); });
    return place_.value_or(Pose{});
}

Answer Wearer::ask(const std::string& question, const std::function<void(const Frame&)>& each_frame) {
    if (has_left_) return Answer::none;
    Session& session = trial_.session();
    Panel panel = must(Panel::create(
        session, "question",
        {.size = {1000, 360},
         .text_size = 48,
         .overlay = {.pose = place(), .distance = distance, .width = 1.1F, .above_fade = true, .curved = false}}));
    panel.set_open(true);
    cli::tell(question + " [y]es, [n]o or [s]kip");

    const auto widgets = [&] {
        ImGui::TextWrapped("%s", question.c_str());
        ImGui::SetCursorPosY(ImGui::GetWindowHeight() - ImGui::GetStyle().WindowPadding.y - ImGui::GetTextLineHeight());
        ImGui::TextDisabled("Left trigger: no      Right trigger: yes");
    };
    const Time readable = session.now() + reading_time;
    std::optional<Answer> answer;
    char typed = 0;
    const auto is_answered = [&](Frame& frame) {
        must(panel.update(frame, widgets));
        if (each_frame) each_frame(frame);
        if (session.now() < readable) return false;
        answer = pressed_answer(frame);
        if (!answer) answer = typed_answer(typed);
        return answer.has_value();
    };
    has_left_ = !trial_.run_any_until(is_answered, patience);
    return answer.value_or(Answer::none);
}

}  // namespace check
