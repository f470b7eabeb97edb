#include "demo/tour.hpp"

#include <algorithm>
#include <cmath>

#include <vergence/panel_shape.hpp>

#include "demo/shapes.hpp"

namespace viewer::tour {
namespace {

using namespace vergence;

/// In standing space.
struct Bearing {
    glm::vec3 position{0.0F};
    float yaw = 0.0F;    ///< Degrees to the left.
    float pitch = 0.0F;  ///< Degrees up.

    Pose pose() const { return {position, from_yaw(glm::radians(yaw)) * glm::angleAxis(glm::radians(pitch), x_axis)}; }
};

struct Posture {
    Bearing head;
    Bearing left;
    Bearing right;
};

using Held = std::optional<Control>;

/// An eased move to a posture. The controls change halfway, at full speed, which is what makes a throw.
struct Step {
    std::uint64_t frames = 0;
    Posture to;
    PerHand<Held> held;
    std::string_view stop;  ///< Names its last frame.
};

constexpr Posture standing{{{0, 1.6F, 0}}, {{-0.22F, 1.1F, -0.25F}}, {{0.22F, 1.1F, -0.25F}}};
constexpr Posture looking_left{{{0, 1.6F, 0}, 55, 5}, standing.left, standing.right};
constexpr Posture looking_right{{{0, 1.6F, 0}, -45, -10}, standing.left, standing.right};
constexpr Posture arms_out{{{0, 1.6F, 0}, 0, -25}, {{-0.2F, 1.35F, -0.45F}, -15}, {{0.2F, 1.35F, -0.45F}, 15}};
constexpr Posture at_bowl{{{0.3F, 1.42F, -0.7F}, -35, -40}, {{0.15F, 1.0F, -0.9F}}, {{0.73F, 0.92F, -1.13F}, 0, -10}};
constexpr Posture admiring{{{0, 1.6F, 0.6F}, -4, -10}, {{-0.2F, 1.36F, 0.16F}, -14, 8}, {{0.25F, 1.44F, 0.17F}, 8, 15}};
constexpr Posture passing{{{0, 1.6F, 0.6F}, 0, -30}, {{-0.06F, 1.34F, 0.2F}}, {{0.06F, 1.35F, 0.2F}}};
constexpr Posture wound_up{admiring.head, {{-0.25F, 1.2F, 0.6F}}, {{0.22F, 1.1F, 0.35F}}};
constexpr Posture thrown{admiring.head, {{-0.3F, 1.5F, 0.1F}}, wound_up.right};
constexpr Posture at_switch{
    {{0.3F, 1.42F, -0.35F}, -35, -35}, {{0.1F, 1.0F, -0.5F}}, {{0.58F, 0.93F, -0.69F}, -20, -15}};
constexpr Posture at_console{{{0.55F, 1.2F, -0.3F}, -30, -45}, {{0.3F, 0.85F, -0.25F}}};
constexpr Posture at_planet{{{0.8F, 1.35F, -0.3F}, 0, -30}, {{0.76F, 0.95F, -0.85F}}, {{0.88F, 0.95F, -0.85F}}};
constexpr Posture stretching{at_planet.head, {{0.62F, 1.1F, -0.8F}}, {{1.02F, 1.1F, -0.8F}}};
constexpr Posture one_hand_on_the_glass{{{0, 1.6F, 0}, 0, -12}, {{0.1F, 1.38F, -0.52F}}, {{0.14F, 1.38F, -0.3F}}};
constexpr Posture sighting{one_hand_on_the_glass.head, {{-0.05F, 1.44F, -0.46F}}, one_hand_on_the_glass.right};
constexpr Posture at_feet{arms_out.head, standing.left, {{0.2F, 1.3F, -0.3F}, 10, -45}};
constexpr Posture at_ground{{{0, 1.6F, 1.2F}, 0, -18}, {{-0.22F, 1.28F, 0.8F}, -12}, {{0.2F, 1.33F, 0.78F}, 12, -14}};
constexpr Posture at_door{{{0, 1.6F, 1.2F}}, at_ground.left, {at_ground.right.position, 5, 20}};
constexpr Posture stargazing{
    {{0, 1.6F, 0.5F}, -4, 0}, {{-0.22F, 1.38F, 0.06F}, -14, 12}, {{0.25F, 1.4F, 0.05F}, 10, 15}};

/// Where a controller's tip is, from the fist of a hand that points.
constexpr glm::vec3 tip{0.0F, 0.06F, -0.07F};

Bearing pointing(glm::vec3 from, glm::vec3 at) {
    const glm::vec3 way = glm::normalize(at - from);
    Bearing bearing{{}, glm::degrees(std::atan2(-way.x, -way.z)), glm::degrees(std::asin(way.y))};
    bearing.position = from - bearing.pose() * tip;
    return bearing;
}

/// The middles of the menu's items, in its pixels. Its layout is fixed.
namespace item {
constexpr glm::vec2 player_page{656, 64}, program_page{872, 64}, min_scale{470, 272};
constexpr glm::vec2 smooth_turn{746, 192}, by_head{746, 312}, vignette{470, 472};
constexpr glm::vec2 drag_world{884, 172}, hints{884, 256};
}  // namespace item

class Route {
public:
    Route() {
        go(1, standing);
        play_with_a_ball();
        work_the_lamp();
        work_the_console();
        hold_the_gadgets();
        leave_the_pavilion();
        try_ways_of_moving();
    }

    std::vector<Step> steps;

private:
    using enum Control;

    void go(std::uint64_t frames, const Posture& to, PerHand<Held> held = {}, std::string_view stop = {}) {
        steps.push_back({frames, to, held, stop});
    }

    void stay(std::uint64_t frames, PerHand<Held> held = {}, std::string_view stop = {}) {
        go(frames, Posture(steps.back().to), held, stop);
    }

    void tap(Control control, std::string_view stop = {}) {
        stay(3, {.right = control});
        stay(5, {}, stop);
    }

    /// Takes hold with the right hand, moves it, and lets go.
    void pull(Posture posture, const Bearing& from, const Bearing& to) {
        posture.right = from;
        go(8, posture);
        stay(3, {.right = grip});
        posture.right = to;
        go(8, posture, {.right = grip});
        stay(4);
    }

    void open_menu(std::string_view stop = {}) {
        go(10, standing);
        tap(button_two, stop);
    }

    void click(std::initializer_list<glm::vec2> items) {
        const PanelShape menu{{standing.head.position - 1.25F * z_axis}, {1.1F, 1.078F}, 1.25F};
        for (const glm::vec2 pixel : items) {
            const glm::vec3 at = menu.point_at(pixel / glm::vec2(1200, 1176));
            go(1, {standing.head, standing.left, pointing({0.25F, 1.35F, -0.45F}, at)});
            tap(trigger);
        }
    }

    void play_with_a_ball() {
        go(12, looking_left);
        go(15, looking_right);
        go(12, arms_out, {}, "arms");
        go(18, at_bowl, {}, "bowl");
        stay(4, {.right = grip});
        go(20, admiring, {.right = grip}, "orange");
        go(10, passing, {.right = grip});
        stay(4, {grip, grip});
        go(10, wound_up, {.left = grip});
        go(6, thrown);
        stay(35, {}, "thrown");
    }

    void work_the_lamp() {
        go(15, at_switch, {}, "lamp-on");
        tap(trigger, "lamp-off");
        pull(at_switch, {{0.53F, 0.93F, -0.63F}}, {{0.53F, 0.93F, -0.76F}});
    }

    void work_the_console() {
        const auto over_the_button = [](float height) {
            return Posture{at_console.head, at_console.left, pointing({0.725F, height, -0.6F}, {0.2F, 0, -1.2F})};
        };
        go(8, over_the_button(0.88F));
        go(6, over_the_button(0.803F), {}, "button");
        go(6, over_the_button(0.88F));
        pull(at_console, {{0.885F, 0.84F, -0.6F}}, {{0.84F, 0.84F, -0.6F}});
        pull(at_console, {{0.96F, 0.84F, -0.6F}}, {{0.96F, 0.84F, -0.6F}, -45});
    }

    void hold_the_gadgets() {
        go(10, at_planet);
        stay(3, {grip, grip});
        go(10, stretching, {grip, grip}, "planet");
        stay(4);

        go(10, {arms_out.head, standing.left, pointing({0.2F, 1.25F, -0.35F}, {0.39F, 0.825F, -0.93F})});
        stay(6, {.right = grip});
        go(8, one_hand_on_the_glass, {.right = grip});
        stay(3, {grip, grip});
        go(8, sighting, {grip, grip}, "spyglass");
        stay(3, {.right = grip});
        go(10, {at_switch.head, at_switch.left, {{0.39F, 0.9F, -0.8F}}}, {.right = grip});
        stay(4);
    }

    void leave_the_pavilion() {
        open_menu("menu");
        click({item::min_scale});
        go(6, {{standing.head.position, 0, -18}, standing.left, pointing({0.25F, 1.25F, -0.45F}, {0, 0.85F, -1.1F})});
        stay(1, {}, "keyboard");
        click({item::program_page, item::hints});
        tap(button_two);
        go(10, admiring, {}, "hints");
        open_menu();
        click({item::program_page, item::hints});
        tap(button_two);
        go(15, at_ground);
        stay(10, {.right = pad}, "arc");
        stay(12, {}, "teleported");
        for (int turn = 0; turn < 6; ++turn) tap(dpad_right);
        go(8, at_door);
        stay(8, {.right = pad}, "door");
        stay(2);
        stay(9, {}, "loading");
        go(30, stargazing);
    }

    /// It ends near where it began.
    void try_ways_of_moving() {
        open_menu();
        click({item::program_page, item::drag_world});
        click({item::player_page, item::smooth_turn, item::by_head, item::vignette});
        stay(1, {}, "player");
        tap(button_two);
        stay(24, {.left = dpad_down}, "walking");
        stay(8, {.right = dpad_left}, "turning");
        stay(8, {.right = dpad_right});
        go(6, arms_out);
        stay(2, {.right = grip});
        go(8, {arms_out.head, arms_out.left, standing.right}, {.right = grip}, "dragging");
        go(6, at_feet);
        stay(8, {.right = dpad_up}, "stick");
        stay(8);
        go(12, stargazing, {}, "end");
    }
};

const std::vector<Step>& steps() {
    static const Route route;
    return route.steps;
}

/// `share` of the way through a move of `seconds`, with the velocity that it has there.
Motion eased(const Bearing& from, const Bearing& to, float share, float seconds) {
    const float done = glm::smoothstep(0.0F, 1.0F, share);
    const Bearing now{glm::mix(from.position, to.position, done), glm::mix(from.yaw, to.yaw, done),
                      glm::mix(from.pitch, to.pitch, done)};
    return {now.pose(), (to.position - from.position) * (6.0F * share * (1.0F - share) / seconds)};
}

/// A bearing is where a hand points. The controller's handle stands up from that, and its tip is ahead of the fist.
Result<> move_hand(Simulator& simulator, Hand hand, Motion motion) {
    const Pose aim = motion.pose * Pose{tip};
    motion.pose = motion.pose * Pose{.orientation = glm::angleAxis(glm::radians(55.0F), x_axis)};
    return simulator.move(role_of(hand), motion, aim);
}

}  // namespace

std::vector<std::string_view> stops() {
    std::vector<std::string_view> names;
    for (const Step& step : steps()) {
        if (!step.stop.empty()) names.push_back(step.stop);
    }
    return names;
}

std::optional<std::uint64_t> frame_of(std::string_view stop) {
    std::uint64_t frames = 0;
    for (const Step& step : steps()) {
        frames += step.frames;
        if (!stop.empty() && step.stop == stop) return frames - 1;
    }
    return std::nullopt;
}

Result<> act(Simulator& simulator, std::uint64_t frame) {
    const Step* before = &steps().front();
    for (const Step& step : steps()) {
        if (frame >= step.frames) {
            frame -= step.frames;
            before = &step;
            continue;
        }
        const float share = static_cast<float>(frame + 1) / static_cast<float>(step.frames);
        const auto now = [&](Bearing Posture::* part) {
            return eased(before->to.*part, step.to.*part, share, static_cast<float>(step.frames) / frames_a_second);
        };
        for (const Hand hand : both_hands) {
            auto moved = move_hand(simulator, hand, now(hand == Hand::left ? &Posture::left : &Posture::right));
            if (!moved) return moved;
            if (share < 0.5F) continue;
            if (const Held& control = before->held[hand]) simulator.release(role_of(hand), *control);
            if (const Held& control = step.held[hand]) simulator.press(role_of(hand), *control);
        }
        return simulator.move(Role::head, now(&Posture::head));
    }
    return {};
}

}  // namespace viewer::tour
