#include "endurance/random_user.hpp"

#include <array>
#include <tuple>

#include "support/expect.hpp"

namespace test {
namespace {

using namespace vergence;

constexpr std::array handsets{Role::left_hand, Role::right_hand, Role::waist};
constexpr std::array all_devices{Role::head, Role::left_hand, Role::right_hand, Role::waist};

/// All but "exit".
constexpr std::array menu_items{"world_scale",   "min_scale",    "min_scale-",   "max_scale+",   "scale_rate",
                                "scene_quality", "high_quality", "curved",       "antialias",    "wireframe",
                                "seated",        "standing",     "reset_scale",  "centre_view",  "close",
                                "player_page",   "player_page",  "display_page", "program_page", "drag_world",
                                "smooth_turn",   "snap_turn",    "by_head",      "by_hand",      "teleport",
                                "vignette",      "left_hand",    "right_hand",   "height"};
constexpr std::array keyboard_keys{"1", "2", ".", "Shift", "é€", "⌫", "←", "Tab", "Enter", "Cancel"};

glm::quat any_turn(Dice& dice) {
    const glm::quat yaw = from_yaw(dice.between(-4.0F, 4.0F));
    return yaw * glm::angleAxis(dice.between(-1.6F, 1.6F), glm::vec3(1, 0, 0));
}

HandJoints any_fingers(Dice& dice, const Pose& wrist) {
    HandJoints hand;
    const float spread = dice.between(0.0F, 0.1F);
    for (Joint& joint : hand.joints) joint = {wrist * Pose{dice.within(spread)}, 0.01F};
    return hand;
}

}  // namespace

DesktopKeys RandomUser::act(const View& view) {
    if (view.head) to_standing_ = simulator_.pose(Role::head) * inverse(*view.head);
    const bool in_menu = view.menu.is_open();
    if (!in_menu && dice_.one_in(40)) {
        must(simulator_.move(Role::head, Pose{glm::vec3(0, 1.4F, 0) + dice_.within(0.5F), any_turn(dice_)}));
    }
    for (const Hand hand : both_hands) move_hand(hand, view);
    for (const Role role : handsets) work_controls(role, in_menu);
    if (dice_.one_in(8)) break_or_mend();
    return type(in_menu);
}

void RandomUser::move_hand(Hand hand, const View& view) {
    const glm::vec3 head = simulator_.pose(Role::head).position;
    Motion motion{simulator_.pose(role_of(hand))};
    if (dice_.one_in(20))
        std::tie(items_[hand], along_[hand]) = std::tuple{dice_.pick(menu_items), dice_.between(0.1F, 0.9F)};

    // An item of another page is no reason to give up.
    for (int tries = 0; view.menu.is_open() && tries < 5 && !view.menu.place_of(items_[hand]); ++tries)
        items_[hand] = dice_.pick(menu_items);

    const Keyboard& keyboard = view.keyboard.is_open() ? view.keyboard : view.menu.keyboard();
    if (const auto key = hand == Hand::left ? keyboard.place_of(dice_.pick(keyboard_keys)) : std::nullopt) {
        motion.pose.position = to_standing_ * *key + dice_.within(0.03F);
    } else if (const auto item = view.menu.place_of(items_[hand], along_[hand])) {
        motion.pose = {head, glm::quatLookAt(glm::normalize(to_standing_ * *item - head), glm::vec3(0, 1, 0))};
    } else if (dice_.one_in(30)) {
        motion.pose.position = to_standing_ * dice_.pick(view.things);
    } else if (dice_.one_in(60)) {
        motion.pose.position = simulator_.pose(role_of(dice_.pick(both_hands))).position + dice_.within(0.05F);
    } else if (dice_.one_in(60)) {
        // Right in the eye now and then, which no arm can reach.
        motion.pose = {head + dice_.within(dice_.one_in(10) ? 0.0F : 0.7F), any_turn(dice_)};
    } else {
        motion.pose.position += dice_.within(0.005F);
    }
    if (dice_.one_in(2)) motion = {motion.pose, dice_.within(6.0F), dice_.within(20.0F)};
    must(simulator_.move(role_of(hand), motion));
    if (dice_.one_in(50)) {
        must(simulator_.set_joints(hand,
                                   dice_.one_in(4) ? std::optional(any_fingers(dice_, motion.pose)) : std::nullopt));
    }
}

void RandomUser::work_controls(Role role, bool in_menu) {
    if (dice_.one_in(3)) {
        const bool clicks = in_menu && dice_.one_in(2);
        const Control control = clicks ? Control::trigger : static_cast<Control>(dice_.below(control_count));

        // The menu is dear to draw, so its buttons are pressed less often while it is shut.
        const bool is_shunned = !in_menu && control >= Control::button_two && !dice_.one_in(1000);
        dice_.one_in(2) && !is_shunned ? simulator_.press(role, control) : simulator_.release(role, control);
    }
    if (!dice_.one_in(15)) return;
    RawControls controls = simulator_.controls(role);
    (dice_.one_in(2) ? controls.trigger : controls.grip) = dice_.between(0.0F, 1.0F);
    const glm::vec2 place(dice_.within(1.0F));
    (dice_.one_in(2) ? controls.pad : controls.pad2) = place;
    controls.touched = dice_.below(1U << control_count) & ~dpad_controls;
    controls.inactive = dice_.one_in(10) ? dice_.below(1U << control_count) & ~dpad_controls : 0;
    must(simulator_.set_controls(role, controls));
}

/// Each thing is in order for most of the time.
void RandomUser::break_or_mend() {
    const bool works = !dice_.one_in(12);
    const Role device = dice_.pick(all_devices);
    switch (dice_.below(12)) {
    case 0: return simulator_.set_focus(works);
    case 1: return simulator_.set_worn(works);
    case 2: return simulator_.set_running(works);
    case 3:
    case 4: return simulator_.set_connected(device, works);
    case 5:
    case 6: return simulator_.set_tracked(device, works);
    case 7: return simulator_.set_status(device, works ? TrackingStatus::running : TrackingStatus::out_of_range);
    case 8: return works ? void() : simulator_.recenter();
    case 9: return must(simulator_.set_eye_distance(dice_.between(0.0F, 0.1F)));
    case 10: return must(simulator_.set_hidden_area(Eye::left, std::vector(3 * dice_.below(3), glm::vec2(0.5F))));
    default:
        const std::string_view profile = dice_.pick(profiles()).path;
        return must(simulator_.set_profile(dice_.pick(handsets), dice_.one_in(2) ? profile : "valve/index_controller"));
    }
}

DesktopKeys RandomUser::type(bool in_menu) {
    DesktopKeys keys{.escape = dice_.one_in(in_menu ? 100 : 20'000),
                     .home = dice_.one_in(500),
                     .page_up = dice_.one_in(300),
                     .page_down = dice_.one_in(300)};
    if (in_menu && dice_.one_in(20)) keys.text = dice_.pick(std::array{"2", "0.5", "1e99", "-", "nan", "да%n"});
    keys.enter = in_menu && dice_.one_in(20);
    keys.backspace = in_menu && dice_.one_in(20);
    for (bool* key : {&keys.left, &keys.right, &keys.del, &keys.tab}) *key = in_menu && dice_.one_in(60);
    return keys;
}

void RandomUser::rest(float hand_height) {
    simulator_.set_running(true);
    simulator_.set_worn(true);
    simulator_.set_focus(true);
    for (const Role role : all_devices) {
        simulator_.set_connected(role, true);
        simulator_.set_tracked(role, true);
    }
    for (const Role role : handsets) must(simulator_.set_controls(role, {}));
    for (const Hand hand : both_hands) {
        must(simulator_.set_joints(hand, std::nullopt));
        must(simulator_.set_profile(role_of(hand), "valve/index_controller"));
        must(simulator_.move(role_of(hand), Pose{{0, hand_height, 0}, glm::angleAxis(1.57F, glm::vec3(1, 0, 0))}));
    }
}

}  // namespace test
