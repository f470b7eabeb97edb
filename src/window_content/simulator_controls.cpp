#include "window_content/simulator_controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <vergence/hand_meshes.hpp>

#include "base/try.hpp"
#include "window_content/control_keys.hpp"

namespace vergence::detail {
namespace {

constexpr float radians_per_pixel = 0.004F;
constexpr float steepest_pitch = 1.45F;
constexpr float walking_speed = 1.5F;  // m/s
constexpr float hurry = 3.0F;
constexpr float roll_speed = 2.5F;  // rad/s

Pose moved_head(Pose head, const DesktopInput& input, Seconds elapsed) {
    const float yaw = yaw_of(head.orientation) - input.drag.x * radians_per_pixel;
    if (input.drag != glm::vec2(0.0F)) {
        const float pitch = std::asin(std::clamp((head.orientation * glm::vec3(0, 0, -1)).y, -1.0F, 1.0F));
        const float new_pitch = std::clamp(pitch - input.drag.y * radians_per_pixel, -steepest_pitch, steepest_pitch);
        head.orientation = from_yaw(yaw) * glm::angleAxis(new_pitch, glm::vec3(1, 0, 0));
    }
    const glm::vec3 way(key_axis(input.down, 'A', 'D'), key_axis(input.down, 'Q', 'E'), key_axis(input.down, 'W', 'S'));
    const float speed = walking_speed * (input.down[key::left_shift] ? hurry : 1.0F);
    head.position += from_yaw(yaw) * way * speed * elapsed.count();
    return head;
}

/// A hand that nothing has used yet has no profile. It is then taken to have every control.
Layout layout_of(const Profile* profile, Hand hand) {
    constexpr ControlMask all = ~ControlMask{0};
    return profile != nullptr ? profile->layouts[hand] : Layout{.controls = all, .touch_sensors = ~dpad_controls};
}

/// A hand that points along `aim`, and pinches and grasps as far as the trigger and the grip are pulled.
HandJoints bare_hand(Hand hand, const Pose& aim, const RawControls& controls) {
    const Controller fingers(
        {.profile = find_profile("ext/hand_interaction_ext"), .travel = {controls.trigger, controls.grip}});
    HandJoints joints = posed_hand(hand, {}, fingers);
    const Pose into_place = aim * inverse(joints.aim());
    for (Joint& joint : joints.joints) joint.pose = into_place * joint.pose;
    joints.source = JointSource::measured;
    return joints;
}

}  // namespace

SimulatorControls::SimulatorControls(std::shared_ptr<Simulator> simulator) : simulator_(std::move(simulator)) {
    if (!simulator_->last_script_frame()) arms_ = {MouseArm(Hand::left), MouseArm(Hand::right)};
}

Result<SimulatorControls> SimulatorControls::create(std::shared_ptr<Simulator> simulator) {
    SimulatorControls controls(std::move(simulator));
    VERGENCE_TRY(controls.carry_hands(Seconds::zero()));
    return controls;
}

std::vector<KeyGroup> SimulatorControls::hints(const Frame& frame) const {
    const Role role = role_of(active_);
    const Profile* profile = simulator_->profile(role);
    const bool connected = frame.controller(role).connected();
    return {{"Head",
             {{"Right drag", "look"},
              {"W A S D", "walk"},
              {"Q E", "down, up"},
              {"Shift", "hurry"},
              {"R", "recenter"},
              {"F", frame.focused() ? "take focus away" : "give focus back"}}},
            {active_ == Hand::left ? "Left hand" : "Right hand",
             {{"Tab", "other hand"},
              {"Mouse", "aim", !arms_[active_] || frame.stereo() == nullptr},
              {"Wheel", "reach", !arms_[active_]},
              {", .", "roll", !arms_[active_]},
              {"/", bare_[active_] ? "take the controller" : "bare hand", !arms_[active_]},
              {"C", connected ? "disconnect" : "connect"},
              {"P", profile != nullptr ? "profile: " + std::string(profile->name) : "profile"}}},
            {"Controls", control_hints(connected ? layout_of(profile, active_) : Layout{})},
            {"Modifiers", modifier_hints()},
            {"Usually",
             bare_[active_]
                 ? std::vector<KeyHint>{{"Left button", "pinch: hold to aim, let go to teleport"},
                                        {"G", "fist: grab"},
                                        {"Pinch", "with the palm to the face: menu"}}
                 : std::vector<KeyHint>{{"Space", "hold to aim, let go to teleport"}, {"G", "grab"}, {"2", "menu"}}}};
}

Result<> SimulatorControls::update(const Frame& frame, const DesktopInput& input, const std::optional<Ray>& sight,
                                   Seconds elapsed) {
    if (input.went_down['R']) simulator_->recenter();
    if (input.went_down['F']) simulator_->set_focus(!frame.focused());
    VERGENCE_TRY(move_head(input, elapsed));

    // A hand that is left goes on holding what it held, so that both can be used at once.
    const DesktopInput::Keys still_held = input.down & ~input.went_down;
    left_behind_ &= still_held;
    if (input.went_down[key::tab]) {
        VERGENCE_TRY(work_controls(still_held & ~left_behind_));
        active_ = active_ == Hand::left ? Hand::right : Hand::left;
        left_behind_ = still_held;
    }

    const Role role = role_of(active_);
    if (input.went_down['C']) simulator_->set_connected(role, !frame.controller(role).connected());
    if (input.went_down['P']) VERGENCE_TRY(change_profile(input.down[key::left_shift]));
    if (input.went_down['/'] && arms_[active_]) VERGENCE_TRY(toggle_bare());
    VERGENCE_TRY(work_controls(input.down & ~left_behind_));

    if (std::optional<MouseArm>& arm = arms_[active_]) {
        if (sight && !input.down[key::right_button]) arm->point_along(*sight);
        arm->reach(input.wheel);
        arm->roll(key_axis(input.down, ',', '.') * roll_speed * elapsed.count());
    }
    return carry_hands(elapsed);
}

Result<> SimulatorControls::move_head(const DesktopInput& input, Seconds elapsed) {
    const Pose before = simulator_->pose(Role::head);
    const Pose head = moved_head(before, input, elapsed);
    return head == before ? Result<>{} : simulator_->move(Role::head, head);
}

Result<> SimulatorControls::carry_hands(Seconds elapsed) {
    const Pose head = simulator_->pose(Role::head);
    for (const Hand hand : both_hands) {
        std::optional<MouseArm>& arm = arms_[hand];
        if (const auto moved = arm ? arm->step(head, elapsed) : std::nullopt) {
            VERGENCE_TRY(simulator_->move(role_of(hand), moved->grip, moved->aim));
        }
        if (const auto placed = arm && bare_[hand] ? arm->placement() : std::nullopt)
            VERGENCE_TRY(simulator_->set_joints(hand, bare_hand(hand, placed->aim, keyed_[hand])));
    }
    return {};
}

Result<> SimulatorControls::work_controls(const DesktopInput::Keys& keys) {
    const Role role = role_of(active_);
    const RawControls now = keyed_controls(keys, layout_of(simulator_->profile(role), active_));
    const RawControls before = std::exchange(keyed_[active_], now);
    if (now == before) return {};
    return simulator_->set_controls(role, with_changes(simulator_->controls(role), before, now));
}

Result<> SimulatorControls::toggle_bare() {
    bare_[active_] = !bare_[active_];
    simulator_->set_connected(role_of(active_), !bare_[active_]);
    return simulator_->set_joints(active_, std::nullopt);
}

Result<> SimulatorControls::change_profile(bool backwards) {
    std::vector<const Profile*> choices;
    for (const Profile& profile : profiles()) {
        if (profile.kind != ProfileKind::tracker && profile.layouts[active_].controls != 0) choices.push_back(&profile);
    }
    if (backwards) std::ranges::reverse(choices);

    const Role role = role_of(active_);
    const auto current = std::ranges::find(choices, simulator_->profile(role));
    const Profile* next = choices.end() - current > 1 ? current[1] : choices.front();
    return simulator_->set_profile(role, next->path);
}

}  // namespace vergence::detail
