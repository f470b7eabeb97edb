#include <vergence/profile.hpp>

#include "check/checks.hpp"

namespace check {
namespace {

using namespace std::chrono_literals;
using namespace vergence;
using cli::must;

constexpr Color red(230, 0, 0);
constexpr Color green(0, 200, 0);
constexpr Color blue(0, 60, 255);
constexpr Color yellow(240, 220, 0);
constexpr Color white(240, 240, 240);
constexpr Color dark(24, 24, 24);

/// It stays at its place in the world, and faces the eye.
struct Square {
    glm::vec3 centre;
    Color color;
    float side = 0.2F;  ///< Metres.
    std::optional<Eye> only_for{};
};

std::vector<Patch> patches_of(const View& view, const std::vector<Square>& squares, glm::vec4 background) {
    std::vector<Patch> patches{{{}, background}};
    for (const Square& square : squares) {
        const glm::vec4 middle = view.view_matrix * glm::vec4(square.centre, 1.0F);
        if (square.only_for.value_or(view.eye) != view.eye || middle.z > -0.1F) continue;
        const auto project = [&](float towards_bottom_right) {
            const glm::vec4 clip = view.projection * (middle + towards_bottom_right * glm::vec4(1, -1, 0, 0));
            return glm::vec3(0.5F + 0.5F * glm::vec2(clip) / clip.w, clip.z / clip.w);
        };
        const glm::vec3 first = project(-square.side / 2);
        patches.push_back({{first, project(square.side / 2)}, to_linear(square.color), first.z});
    }
    return patches;
}

/// Metres to the right of the panel's middle, and above it.
glm::vec3 by_the_panel(Wearer& wearer, float right, float up) {
    return wearer.place() * glm::vec3(right, up, -Wearer::distance);
}

void show(Trial& trial, const std::vector<Square>& squares, glm::vec4 background = to_linear(dark)) {
    trial.picture = [=](const Frame&, const View& view) { return patches_of(view, squares, background); };
}

Finding confirm(Wearer& wearer, const std::string& question, const std::function<void(const Frame&)>& each_frame = {}) {
    const Answer answer = wearer.ask(question, each_frame);
    if (answer == Answer::none) return skipped("not answered");
    return answer == Answer::yes ? passed() : failed("the wearer said no to: " + question);
}

bool right_hand_is(Trial& trial, const std::function<bool(const Device&)>& suits) {
    bool is_so = false;
    trial.run(1, [&](Frame& frame) {
        const Device* device = find_device(frame.devices(), Role::right_hand);
        is_so = device != nullptr && suits(*device);
    });
    return is_so;
}

}  // namespace

Finding ask_upright(Trial& trial, Wearer& wearer) {
    show(trial, {{by_the_panel(wearer, 0, 0.4F), white}});
    return confirm(wearer, "Is this text upright, with a white square above the panel?");
}

Finding ask_eyes(Trial& trial, Wearer& wearer) {
    // Some runtimes get a copy of each layer, and only the wearer sees that.
    must(trial.session().scene().set_options({.layout = TargetLayout::array}));
    const glm::vec3 above = by_the_panel(wearer, 0, 0.4F);
    show(trial, {{.centre = above, .color = yellow, .only_for = Eye::left},
                 {.centre = above, .color = blue, .only_for = Eye::right}});
    return confirm(wearer, "Close one eye at a time. Is the square yellow for your left eye, and blue for your right?");
}

Finding ask_colors(Trial& trial, Wearer& wearer) {
    std::vector<Square> squares;
    float right = -0.25F;
    for (const auto& [color, grey] : {std::pair(red, 64.0F), {green, 128.0F}, {blue, 192.0F}}) {
        squares.push_back({by_the_panel(wearer, right, 0.4F), color});
        squares.push_back({by_the_panel(wearer, right, -0.4F), Color(grey)});
        right += 0.25F;
    }
    show(trial, squares);
    return confirm(wearer,
                   "From the left: are the upper squares red, green and blue, and the lower ones dark, middle "
                   "and light grey?");
}

Finding ask_steady(Trial& trial, Wearer& wearer) {
    show(trial, {{by_the_panel(wearer, -0.7F, 0), white}, {by_the_panel(wearer, 0.7F, 0), white}});
    return confirm(wearer, "Turn and move your head. Do this panel and the squares stay put in the room?");
}

Finding ask_curved(Trial& trial, Wearer& wearer) {
    if (!trial.capabilities().curved_layers) return not_offered();
    show(trial, {});
    Overlay band = must(trial.session().add_overlay(
        "band", {.pose = wearer.place() * Pose{{0, -0.45F, 0}}, .distance = Wearer::distance, .width = 3.0F}));
    must(band.show(filled({256, 16}, {240, 130, 20})));
    return confirm(wearer, "Does the orange band below this panel curve round you?");
}

Finding ask_fade(Trial& trial, Wearer& wearer) {
    show(trial, {{by_the_panel(wearer, 0, 0.4F), white}});
    must(trial.session().transitions().fade_to({0.0F, 0.12F, 0.0F, 0.85F}, 300ms));
    return confirm(wearer, "Is all but this panel tinted green, out to the edges of your view?");
}

Finding ask_hands(Trial& trial, Wearer& wearer) {
    if (!right_hand_is(trial, [](const Device& hand) { return hand.motion.has_value(); }))
        return skipped("the right hand is not tracked");
    trial.picture = [](const Frame& frame, const View& view) {
        const auto hand = frame.motion(Role::right_hand);
        return patches_of(view, hand ? std::vector<Square>{{hand->pose.position, red, 0.05F}} : std::vector<Square>{},
                          to_linear(dark));
    };
    return confirm(wearer, "Lift your right hand. Does a red square follow it?");
}

Finding ask_vibration(Trial& trial, Wearer& wearer) {
    const auto has_motor = [](const Device& hand) {
        return hand.profile != nullptr && hand.profile->layouts.right.haptics;
    };
    if (!right_hand_is(trial, has_motor)) return skipped("the right hand holds no controller with a motor");
    show(trial, {});
    Time next_pulse{};
    return confirm(wearer, "Does your right controller, and only that one, vibrate once a second?",
                   [&](const Frame& frame) {
                       if (frame.display_time() < next_pulse) return;
                       next_pulse = frame.display_time() + 1s;
                       must(trial.session().input().vibrate(Role::right_hand, 200ms));
                   });
}

Finding ask_passthrough(Trial& trial, Wearer& wearer) {
    if (!trial.capabilities().passthrough) return not_offered();
    must(trial.session().set_passthrough(true));
    show(trial, {{by_the_panel(wearer, 0, 0.4F), white}}, glm::vec4(0.0F));
    return confirm(wearer, "Can you see your room round this panel and the white square?");
}

}  // namespace check
