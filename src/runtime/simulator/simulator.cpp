#include <algorithm>

#include <vergence/simulator.hpp>

#include "base/try.hpp"
#include "run_link/run_link.hpp"
#include "runtime/simulator/world.hpp"

namespace vergence {

using namespace detail;

namespace {

template <class Change>
auto with_state(SimulatedWorld& world, Change change) {
    const std::scoped_lock lock(world.mutex);
    return change(world.state);
}

template <class Change>
void with_device(SimulatedWorld& world, Role role, Change change) {
    if (role != Role::none) with_state(world, [&](SimulatedState& state) { change(state.device(role)); });
}

/// A blank one if it has never been used.
SimulatedDevice copy_of(SimulatedWorld& world, Role role) {
    return with_state(world, [&](const SimulatedState& state) {
        const auto found = std::ranges::find(state.devices, role, &SimulatedDevice::role);
        return found != state.devices.end() ? *found : SimulatedDevice{};
    });
}

Result<> check_has_controls(Role role) {
    if (role != Role::none && role != Role::head) return {};
    return fail(ErrorCode::invalid_argument, "only hands and trackers have controls");
}

void work(SimulatedDevice& device, Control control, bool down) {
    if (device.profile == nullptr) return;
    RawControls& controls = device.controls;
    const float travel = down ? 1.0F : 0.0F;
    if (contains(analog_controls, control)) {
        (control == Control::trigger ? controls.trigger : controls.grip) = travel;
        if (control == Control::grip && controls.grip_force) controls.grip_force = travel;
        return;
    }
    if (contains(dpad_controls, control)) {
        constexpr std::array<glm::vec2, 4> ways{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
        controls.pad = down ? ways[static_cast<std::size_t>(control) - static_cast<std::size_t>(Control::dpad_up)]
                            : glm::vec2(0.0F);
        if (contains(device.profile->layouts[hand_of(device.role).value_or(Hand::left)].sticks, Control::pad)) return;
        control = Control::pad;
    }
    controls.pressed = down ? controls.pressed | mask_of(control) : controls.pressed & ~mask_of(control);
}

Pose normalized(const Pose& pose) { return {pose.position, glm::normalize(pose.orientation)}; }

Graphics graphics_of(SimulatedWorld& world) {
    const std::scoped_lock lock(world.mutex);
    return world.compositor ? world.compositor->graphics() : nullptr;
}

/// Lays what `vergence run` was told over the program's own choices.
Result<> apply_run(SimulatorOptions& options) {
    Run run;
    VERGENCE_TRY(store(Run::find(), run));
    if (!run.link) return {};
    const RunLink& link = *run.link;
    if (!link.script.empty()) options.script = link.script.path();
    if (link.eye_size != Extent{}) options.eye_size = link.eye_size;
    if (link.headless || link.has_window)
        options.clock = link.headless ? SimulatorClock::stepped : SimulatorClock::real_time;
    return link.headset.empty() ? Result<>{} : store(find_headset(link.headset.path()), options.headset);
}

}  // namespace

Result<std::shared_ptr<Simulator>> Simulator::create(const SimulatorOptions& wanted) {
    SimulatorOptions options = wanted;
    VERGENCE_TRY(apply_run(options));
    auto world = std::make_shared<SimulatedWorld>();
    world->clock = options.clock;
    if (!options.script.empty()) {
        VERGENCE_TRY(Script::open(options.script).map([&](Script script) { world->script = std::move(script); }));
    }

    Headset& headset = world->state.headset;
    const Script* script = world->script ? &*world->script : nullptr;
    if (options.headset) {
        headset = *options.headset;
    } else {
        headset = script != nullptr && script->headset() ? *script->headset() : default_headset();
        if (script != nullptr) headset.refresh_hz = script->refresh_hz().value_or(headset.refresh_hz);
    }
    headset.eye_size = options.eye_size.value_or(headset.eye_size);
    if (!options.hidden_area) headset.hidden_triangles = {};
    VERGENCE_TRY(validate(headset));
    return std::shared_ptr<Simulator>(new Simulator(std::move(world)));
}

Simulator::Simulator(std::shared_ptr<SimulatedWorld> world) : world_(std::move(world)) {}
Simulator::~Simulator() = default;

Result<> Simulator::move(Role device, const Motion& motion, const std::optional<Pose>& aim) {
    if (device == Role::none) return fail(ErrorCode::invalid_argument, "a simulated device needs a role");
    constexpr glm::vec3 still(0.0F);
    if (!is_valid(motion.pose) || !is_valid(aim.value_or(Pose{})) || !is_finite(motion.velocity.value_or(still)) ||
        !is_finite(motion.angular_velocity.value_or(still))) {
        return fail(ErrorCode::invalid_argument, "a device's motion must be finite, with unit quaternions");
    }
    with_device(*world_, device, [&](SimulatedDevice& moved) {
        moved.motion = {normalized(motion.pose), motion.velocity, motion.angular_velocity};
        moved.aim = aim ? std::optional(normalized(*aim)) : std::nullopt;
        moved.palm.reset();
    });
    return {};
}

Result<> Simulator::set_palm(Hand hand, const Pose& palm) {
    if (!is_valid(palm))
        return fail(ErrorCode::invalid_argument, "a palm's pose must be finite, with a unit quaternion");
    with_device(*world_, role_of(hand), [&](SimulatedDevice& changed) {
        changed.has_palm = true;
        changed.palm = normalized(palm);
    });
    return {};
}

Result<> Simulator::set_eye_gaze(const std::optional<Pose>& gaze) {
    if (gaze && !is_valid(*gaze))
        return fail(ErrorCode::invalid_argument, "a gaze must be finite, with a unit quaternion");
    with_state(*world_,
               [&](SimulatedState& state) { state.eye_gaze = gaze ? std::optional(normalized(*gaze)) : gaze; });
    return {};
}

Pose Simulator::pose(Role device) const { return copy_of(*world_, device).motion.pose; }
const Profile* Simulator::profile(Role device) const { return copy_of(*world_, device).profile; }
RawControls Simulator::controls(Role device) const { return copy_of(*world_, device).controls; }

Result<> Simulator::set_profile(Role device, std::string_view profile) {
    const Profile* found = find_profile(profile);
    if (found == nullptr)
        return fail(ErrorCode::invalid_argument,
                    "there is no profile \"" + std::string(profile) + "\"; see profiles()");
    VERGENCE_TRY(check_has_controls(device));
    with_device(*world_, device, [&](SimulatedDevice& changed) { changed.profile = found; });
    return {};
}

Result<> Simulator::set_controls(Role device, const RawControls& controls) {
    VERGENCE_TRY(check_has_controls(device));
    const auto [trigger, grip, pad, pad2, pressed, touched, inactive, grip_force] = controls;
    const float force = grip_force.value_or(0.0F);
    const auto in_range = [](float value) { return std::abs(value) <= 1.0F; };
    if (trigger < 0 || grip < 0 || force < 0 ||
        !std::ranges::all_of(std::array{trigger, grip, force, pad.x, pad.y, pad2.x, pad2.y}, in_range)) {
        return fail(ErrorCode::invalid_argument, "a trigger or a grip goes from 0 to 1, and a pad from -1 to 1");
    }
    if ((pressed & ~(pad_controls | button_controls)) != 0) {
        return fail(ErrorCode::invalid_argument,
                    "only buttons and pads are in the pressed mask; the others follow from their values");
    }
    with_device(*world_, device, [&](SimulatedDevice& changed) { changed.controls = controls; });
    return {};
}

Result<> Simulator::set_joints(Hand hand, const std::optional<HandJoints>& joints) {
    const auto is_sane = [](const Joint& joint) {
        return is_valid(joint.pose) && joint.radius >= 0.0F && joint.radius < 1.0F;
    };
    if (joints && !std::ranges::all_of(joints->joints, is_sane))
        return fail(ErrorCode::invalid_argument, "a joint needs a finite pose, and a radius of 0 to 1 m");
    with_state(*world_, [&](SimulatedState& state) {
        state.hands[hand] = joints;
        if (joints) state.joint_sources[hand] = joints->source;
    });
    return {};
}

void Simulator::press(Role device, Control control) {
    with_device(*world_, device, [&](SimulatedDevice& changed) { work(changed, control, true); });
}

void Simulator::release(Role device, Control control) {
    with_device(*world_, device, [&](SimulatedDevice& changed) { work(changed, control, false); });
}

std::optional<Vibration> Simulator::vibration(Role device) const {
    const std::scoped_lock lock(world_->mutex);
    const Vibration& motor = world_->motors[static_cast<std::size_t>(device)];
    return motor.duration > Duration{} ? std::optional(motor) : std::nullopt;
}

void Simulator::set_connected(Role device, bool connected) {
    with_device(*world_, device, [&](SimulatedDevice& changed) { changed.connected = connected; });
}

void Simulator::set_tracked(Role device, bool tracked) {
    with_device(*world_, device, [&](SimulatedDevice& changed) { changed.has_pose = changed.tracked = tracked; });
}

void Simulator::set_inferred(Role device, bool inferred) {
    with_device(*world_, device, [&](SimulatedDevice& changed) {
        changed.has_pose = true;
        changed.tracked = !inferred;
    });
}

void Simulator::set_status(Role device, TrackingStatus status) {
    with_device(*world_, device, [&](SimulatedDevice& changed) { changed.status = status; });
}

void Simulator::set_focus(bool focus) {
    with_state(*world_, [&](SimulatedState& state) { state.focus = focus; });
}

void Simulator::set_worn(bool worn) {
    with_state(*world_, [&](SimulatedState& state) { state.worn = worn; });
}

void Simulator::set_user_present(bool present) {
    with_state(*world_, [&](SimulatedState& state) { state.set_present(present); });
}

void Simulator::send_message(LogLevel level, std::string_view message) {
    const std::scoped_lock lock(world_->mutex);
    world_->messages.emplace_back(level, "the runtime says: " + std::string(message));
}

void Simulator::set_running(bool running) {
    with_state(*world_, [&](SimulatedState& state) { state.running = running; });
}

void Simulator::recenter() {
    with_state(*world_, [](SimulatedState& state) { state.recenter(); });
}

void Simulator::request_exit() {
    with_state(*world_, [](SimulatedState& state) { state.exit_requested = true; });
}

Result<> Simulator::set_eye_distance(float metres) {
    if (!(metres >= 0.0F && metres <= max_eye_distance)) {
        return fail(ErrorCode::invalid_argument, "the distance between the eyes must be 0 to 1 m");
    }
    with_state(*world_, [&](SimulatedState& state) { state.set_eye_distance(metres); });
    return {};
}

Result<> Simulator::set_hidden_area(Eye eye, std::vector<glm::vec2> triangles) {
    return with_state(*world_, [&](SimulatedState& state) {
        Headset changed = state.headset;
        changed.hidden_triangles[eye] = std::move(triangles);
        return validate(changed).map([&] {
            state.headset = std::move(changed);
            ++state.hidden_area_revision;
        });
    });
}

Headset Simulator::headset() const {
    return with_state(*world_, [](const SimulatedState& state) { return state.headset; });
}

std::optional<std::uint64_t> Simulator::last_script_frame() const {
    const std::scoped_lock lock(world_->mutex);
    return world_->script ? std::optional(world_->script->last_frame()) : std::nullopt;
}

Result<> Simulator::mirror(const Texture& target) {
    const Graphics graphics = graphics_of(*world_);
    const GraphicsGuard guard(graphics.get());  // First, since a thread that has it may be waiting for the world.
    const std::scoped_lock lock(world_->mutex);
    if (!world_->compositor || !target || &target->device() != graphics.get())
        return fail(ErrorCode::invalid_argument, "the image must be on the device of this simulator's session");
    if (world_->room) VERGENCE_TRY(world_->room->draw(*graphics));
    return world_->compositor->draw(*target, world_->state.headset.hidden_triangles);
}

Result<Pixels> Simulator::screenshot(std::optional<Extent> eye_size) {
    const Graphics graphics = graphics_of(*world_);
    if (!graphics) return fail(ErrorCode::call_order, "a screenshot needs an open session with graphics");

    const Extent size = eye_size ? *eye_size : headset().eye_size;
    const auto image = graphics->create_image({{2 * std::min(size.width, max_image_side), size.height}});
    if (!image) return fail(image.error());
    VERGENCE_TRY(mirror(*image));

    Pixels pixels;
    VERGENCE_TRY(graphics->start_reading(**image));
    VERGENCE_TRY(graphics->finish_reading(**image, pixels, true));
    return pixels;
}

}  // namespace vergence
