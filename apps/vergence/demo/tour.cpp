#include "demo/tour.hpp"

#include <algorithm>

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
constexpr Posture at_ground{{{0, 1.6F, 1.2F}, 0, -18}, {{-0.22F, 1.28F, 0.8F}, -12}, {{0.2F, 1.33F, 0.78F}, 12, -14}};
constexpr Posture at_door{{{0, 1.6F, 1.2F}}, at_ground.left, {at_ground.right.position, 5, 20}};
constexpr Posture stargazing{
    {{0, 1.6F, 0.5F}, -4, 0}, {{-0.22F, 1.38F, 0.06F}, -14, 12}, {{0.25F, 1.4F, 0.05F}, 10, 15}};

std::vector<Step> make_steps() {
    using enum Control;
    std::vector<Step> steps;
    const auto go = [&](std::uint64_t frames, const Posture& to, PerHand<Held> held = {}, std::string_view stop = {}) {
        steps.push_back({frames, to, held, stop});
    };
    const auto tap = [&](Control control, std::string_view stop = {}) {
        const Posture here = steps.back().to;
        go(3, here, {.right = control});
        go(5, here, {}, stop);
    };
    go(1, standing);
    go(12, looking_left);
    go(15, looking_right);
    go(12, arms_out, {}, "arms");
    go(18, at_bowl, {}, "bowl");
    go(4, at_bowl, {.right = grip});
    go(20, admiring, {.right = grip}, "orange");
    go(10, passing, {.right = grip});
    go(4, passing, {grip, grip});
    go(10, wound_up, {.left = grip});
    go(6, thrown);
    go(35, thrown, {}, "thrown");
    go(15, at_switch, {}, "lamp-on");
    tap(trigger, "lamp-off");
    tap(trigger);
    go(15, standing);
    tap(button_two, "menu");
    tap(button_two);
    go(15, at_ground);
    go(10, at_ground, {.right = pad}, "arc");
    go(12, at_ground, {}, "teleported");
    for (int turn = 0; turn < 6; ++turn) tap(dpad_right);
    go(8, at_door);
    go(8, at_door, {.right = pad}, "door");
    go(2, at_door);
    go(9, at_door, {}, "loading");
    go(30, stargazing, {}, "end");
    return steps;
}

const std::vector<Step>& steps() {
    static const std::vector<Step> all = make_steps();
    return all;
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
    const Pose aim = motion.pose * Pose{{0.0F, 0.06F, -0.07F}};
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
