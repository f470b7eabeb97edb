#include <algorithm>
#include <array>
#include <mutex>
#include <vector>

#include <vergence/log.hpp>
#include <vergence/version.hpp>

#include "base/try.hpp"
#include "platform/clock.hpp"
#include "runtime/runtime.hpp"
#include "runtime/simulator/world.hpp"

namespace vergence::detail {
namespace {

constexpr glm::vec2 play_area_size{3.0F, 2.5F};

/// The headset's own, and the usual ones.
std::vector<float> refresh_rates_of(const Headset& headset) {
    std::vector<float> rates{72.0F, 90.0F, 120.0F};
    if (std::ranges::count(rates, headset.refresh_hz) == 0) rates.push_back(headset.refresh_hz);
    std::ranges::sort(rates);
    return rates;
}

class SimulatedRuntime final : public Runtime {
public:
    SimulatedRuntime(std::shared_ptr<SimulatedWorld> world, Graphics graphics, bool eye_gaze)
        : world_(std::move(world)), graphics_(std::move(graphics)), reads_eye_gaze_(eye_gaze) {}

    ~SimulatedRuntime() override {
        if (!has_world_) return;
        const std::scoped_lock lock(world_->mutex);
        world_->compositor.reset();
        world_->room.reset();
        world_->state.exit_requested = false;
        world_->in_use = false;
        world_->motors = {};
    }

    Search search(bool /*is_retry*/) override { return {}; }

    Result<> connect(Found /*found*/) override {
        const std::scoped_lock lock(world_->mutex);
        if (!world_->state.running)
            return fail(ErrorCode::no_runtime, "the simulated runtime is not running; start it");
        if (!has_world_) {
            if (world_->in_use)
                return fail(ErrorCode::call_order, "this simulator already serves a session; make another");
            has_world_ = world_->in_use = true;
            if (graphics_) world_->compositor.emplace(graphics_, Compositor::max_layers + 1);  // With the room.
        }
        describe(world_->state.headset);
        connected_ = true;
        return {};
    }

    void disconnect() override {
        connected_ = false;
        const std::scoped_lock lock(world_->mutex);
        if (world_->compositor) world_->compositor->forget();
        world_->room.reset();
    }

    bool may_be_back() override { return frame_.running; }

    const RuntimeInfo& info() const override { return info_; }

    Result<> wait_frame() override {
        const Time before = display_time_;
        const bool is_first = !start_;
        const bool real_time = step_world() == SimulatorClock::real_time;
        log_messages();
        const Time now = std::chrono::steady_clock::now();
        if (is_first) start_ = real_time ? now - frame_.time.value_or(Duration{}) : Time{};

        if (frame_.time) {
            display_time_ = std::max(before, *start_ + *frame_.time);
        } else if (is_first) {
            display_time_ = *start_;
        } else {
            display_time_ =
                before + std::chrono::round<Duration>(std::chrono::duration<double>(1.0 / *info_.refresh_hz));
            if (real_time) display_time_ = std::max(display_time_, now);
        }
        if (real_time) sleep_until(display_time_);
        run_motors(display_time_ - before);

        begun_ = connected_ && frame_.running && frame_.worn;
        if (connected_ && !frame_.running) return fail(ErrorCode::runtime_lost, "the simulated runtime was stopped");
        return {};
    }

    Time display_time() const override { return display_time_; }

    Result<> sample(Snapshot& snapshot) override {
        frame_.describe(snapshot);
        snapshot.should_render = begun_ && graphics_;
        if (!reads_eye_gaze_) snapshot.eye_gaze.reset();
        info_.eyes = snapshot.eyes;
        head_ = frame_.devices.front().motion.pose;

        const std::scoped_lock lock(sampled_mutex_);
        sampled_ = {.time = display_time_};
        for (const Device& device : snapshot.devices) {
            if (device.motion) sampled_.devices.at(device.id) = Located{*device.motion, device.tracked};
        }
        return {};
    }

    Result<> apply(const Preferences& preferences) override {
        if (preferences.refresh_hz) info_.refresh_hz = preferences.refresh_hz;
        std::optional<PassthroughRoom> room;
        if (preferences.passthrough && graphics_) VERGENCE_TRY(store(PassthroughRoom::create(*graphics_), room));
        const std::scoped_lock lock(world_->mutex);
        world_->room.swap(room);
        return {};
    }

    /// The head as it has been moved since the frame began.
    std::optional<Pose> locate_viewpoint() override {
        const std::scoped_lock lock(world_->mutex);
        const SimulatedDevice& head = world_->state.devices.front();
        if (!head.connected || !head.has_pose) return std::nullopt;
        return head_ = head.motion.pose;
    }

    /// The latest frame's motion, carried on at its rates.
    std::optional<Located> locate(DeviceId id, Time time) override {
        const std::scoped_lock lock(sampled_mutex_);
        std::optional<Located> located = sampled_.devices.at(id);
        if (!located) return std::nullopt;
        Motion& motion = located->motion;
        const float ahead = Seconds(time - sampled_.time).count();
        motion.pose.position += motion.velocity.value_or(glm::vec3(0.0F)) * ahead;
        const glm::vec3 turn = motion.angular_velocity.value_or(glm::vec3(0.0F)) * ahead;
        if (const float angle = glm::length(turn); angle > 0.0F)
            motion.pose.orientation = glm::angleAxis(angle, turn / angle) * motion.pose.orientation;
        return located;
    }

    void vibrate(DeviceId id, const Vibration& vibration) override {
        const std::scoped_lock lock(world_->mutex);
        for (const SimulatedDevice& device : frame_.devices) {
            if (device_for(device.role).id != id || device.profile == nullptr || !device.profile->layouts.left.haptics)
                continue;
            world_->motors[static_cast<std::size_t>(device.role)] = vibration;
        }
    }

    Result<std::vector<glm::vec2>> hidden_area(Eye eye) override { return frame_.headset.hidden_triangles[eye]; }

    std::optional<glm::vec2> play_area() override { return play_area_size; }

    Result<std::unique_ptr<Swapchain>> create_swapchain(const ImageSpec& spec) override {
        return world_->compositor->create_swapchain(spec);
    }

    Result<> end_frame(std::span<const Layer> layers) override {
        if (!graphics_) return {};
        if (layers.size() > Compositor::max_layers)
            return fail(ErrorCode::runtime_failed, "the frame has too many layers");
        const std::scoped_lock lock(world_->mutex);
        if (world_->room) layers_.emplace_back(world_->room->layer_for(head_, frame_.headset.eyes));
        layers_.insert(layers_.end(), layers.begin(), layers.end());
        Result<> accepted = world_->compositor->accept(layers_, head_, frame_.headset.eyes);
        layers_.clear();
        return accepted;
    }

private:
    /// What `locate` goes by.
    struct Sampled {
        Time time;
        std::array<std::optional<Located>, role_count> devices{};  ///< By id.
    };

    /// Plays the script's part of this frame, and takes a copy of how things then stand.
    SimulatorClock step_world() {
        const std::scoped_lock lock(world_->mutex);
        SimulatedState& state = world_->state;
        if (world_->script) {
            if (const auto played = world_->script->play(world_->next_frame, state); !played) {
                world_->messages.emplace_back(LogLevel::warning, played.error().message);
                world_->script.reset();
                state.exit_requested = true;
            }
        }
        ++world_->next_frame;
        frame_ = state;
        state.seated_moved = state.standing_moved = false;
        state.time.reset();
        return world_->clock;
    }

    /// With no lock held, since the log's sink may use the simulator.
    void log_messages() {
        std::unique_lock lock(world_->mutex);
        const auto messages = std::exchange(world_->messages, {});
        lock.unlock();
        for (const auto& [level, text] : messages) log(level, text);
    }

    void run_motors(Duration elapsed) {
        const std::scoped_lock lock(world_->mutex);
        for (Vibration& motor : world_->motors)
            motor.duration -= frame_.running ? std::min(motor.duration, elapsed) : motor.duration;
    }

    void describe(const Headset& headset) {
        info_ = {
            .kind = RuntimeKind::simulator,
            .name = "Vergence simulator",
            .version = VERGENCE_VERSION_STRING,
            .model = headset.name,
            .refresh_hz = headset.refresh_hz,
            .recommended_eye_size = headset.eye_size,
            .eyes = headset.eyes,
            .capabilities = {.hidden_area = true,
                             .depth_submission = true,
                             .without_graphics = true,
                             .curved_layers = true,
                             .over_other_programs = true,
                             .stepped_clock = world_->clock == SimulatorClock::stepped,
                             .max_layers = Compositor::max_layers,
                             .max_target_size = {max_image_side, max_image_side},
                             .passthrough = true,
                             .eye_gaze = true,
                             .user_presence = true,
                             .refresh_rate_choice = true,
                             .palm_pose = true,
                             .joint_source = true,
                             .grip_force = true,
                             .steam_frame_controller = true,
                             .runtime_messages = true},
            .refresh_rates = refresh_rates_of(headset),
        };
    }

    std::shared_ptr<SimulatedWorld> world_;
    Graphics graphics_;
    bool reads_eye_gaze_;
    RuntimeInfo info_;
    bool has_world_ = false;
    bool connected_ = false;
    bool begun_ = false;
    SimulatedState frame_;       ///< It is written under the world's lock, which `vibrate` reads it under.
    Pose head_;                  ///< That the open frame is shown to.
    std::vector<Layer> layers_;  ///< For `end_frame`; a member, so that its memory is kept.
    std::mutex sampled_mutex_;
    Sampled sampled_;
    std::optional<Time> start_;
    Time display_time_;
};

}  // namespace

std::unique_ptr<Runtime> make_simulated_runtime(const Simulator& simulator, Graphics graphics, bool eye_gaze) {
    return std::make_unique<SimulatedRuntime>(simulator.world_, std::move(graphics), eye_gaze);
}

}  // namespace vergence::detail
