#include "runtime/runtime_connection.hpp"

#include <algorithm>
#include <utility>

#include <vergence/log.hpp>

#include "platform/process_exit.hpp"
#include "runtime/idle_pace.hpp"

namespace vergence::detail {

namespace {

constexpr Duration longest_failure = std::chrono::seconds(1);

}  // namespace

RuntimeConnection::RuntimeConnection(std::unique_ptr<Runtime> runtime, bool reconnect)
    : runtime_(std::move(runtime)), reconnect_(reconnect) {
    snapshot_.devices.reserve(max_devices);
    last_devices_.reserve(max_devices);
    snapshot_.connected = runtime_ != nullptr;
    if (!runtime_) return;
    info_ = runtime_->info();
    users_.open();
}

void RuntimeConnection::advance(const std::function<void()>& before_disconnect) {
    if (!runtime_) return;
    const auto disconnect_if_lost = [&] {
        if (!loss_) return;
        log(LogLevel::warning, std::exchange(loss_, std::nullopt)->message);
        users_.close();
        snapshot_.connected = false;
        before_disconnect();
        runtime_->disconnect();
        fetched_revision_.reset();
        applied_.reset();
        failing_since_.reset();
        refusing_since_.reset();
        snapshot_.eyes.reset();
        snapshot_.user_present.reset();
        forget_frame();
    };

    // A loss gets a whole frame to itself, so that the program sees it however soon the runtime is back.
    const bool was_connected = connected();
    if (is_usable()) apply_preferences();
    disconnect_if_lost();
    const Result<> waited = runtime_->wait_frame();
    if (!waited) note(waited);
    disconnect_if_lost();
    if (!was_connected && reconnect_) try_to_reconnect();
    if (connected() && waited) {
        sample();
    } else if (connected()) {
        sleep_for(IdlePace::period);
        last_devices_ = snapshot_.devices;
        repeat_without_poses(snapshot_.focused);
    }
    disconnect_if_lost();
    snapshot_.display_time = runtime_->display_time();
    info_ = runtime_->info();
}

/// Another runtime may be there after a reconnection.
void RuntimeConnection::apply_preferences() {
    const Preferences offered{
        preferences.passthrough && info_.capabilities.passthrough,
        std::ranges::count(info_.refresh_rates, preferences.refresh_hz) != 0 ? preferences.refresh_hz : std::nullopt};
    if (offered != std::exchange(applied_, offered).value_or(Preferences{}))
        warn_if_failed(absorb_loss(runtime_->apply(offered)));
}

/// Of the frame's last call, or of one that failed.
void RuntimeConnection::note(const Result<>& result) {
    if (result) return failing_since_.reset();
    const bool is_loss = result.error().code == ErrorCode::runtime_lost;
    if (!is_loss && !failing_since_) {
        failing_since_ = steady_now();
        log(LogLevel::info, "going on without this frame: " + result.error().message);
    } else if (is_loss || steady_now() - *failing_since_ > longest_failure) {
        loss_ = result.error();
    }
}

void RuntimeConnection::note_submission(const Result<>& result) {
    if (result || result.error().code != ErrorCode::runtime_failed) return refusing_since_.reset();
    if (!refusing_since_) refusing_since_ = steady_now();
    if (!loss_ && steady_now() - *refusing_since_ > longest_failure) loss_ = result.error();
}

void RuntimeConnection::sample() {
    const bool was_focused = snapshot_.focused;
    last_devices_ = snapshot_.devices;
    forget_frame();
    const Result<> sampled = runtime_->sample(snapshot_);
    note(sampled);
    if (!sampled) return repeat_without_poses(was_focused);

    for (const Hand hand : both_hands) {
        BareHand& bare = bare_hands_[hand];
        if (!snapshot_.focused || !was_focused) bare.give_up();
        const auto listed = std::ranges::find(snapshot_.devices, role_of(hand), &Device::role);
        const bool is_listed = listed != snapshot_.devices.end();
        if (!is_listed && !snapshot_.hands[hand] && !bare.is_in_use()) continue;
        bare.update(snapshot_.hands[hand], runtime_->display_time(),
                    is_listed ? *listed : device_in(snapshot_.devices, role_of(hand)));
    }
}

/// After a passing error, focus and controls stay as they were, so that nothing that is held is let go.
void RuntimeConnection::repeat_without_poses(bool focused) {
    const bool paused = snapshot_.paused;
    snapshot_.devices = last_devices_;
    forget_frame();
    snapshot_.paused = paused;
    snapshot_.focused = focused;
    for (std::size_t i = 0; i < last_devices_.size(); ++i) snapshot_.devices[i].controls = last_devices_[i].controls;
}

void RuntimeConnection::close() {
    users_.close();
    search_.reset();
    runtime_.reset();
}

/// Leaves nothing that could pass for news.
void RuntimeConnection::forget_frame() {
    snapshot_.paused = snapshot_.focused = snapshot_.should_render = false;
    snapshot_.seated_moved = snapshot_.standing_moved = false;
    snapshot_.viewpoint.reset();
    snapshot_.eye_gaze.reset();
    snapshot_.hands = {};
    snapshot_.tab_pointers.clear();
    for (Device& device : snapshot_.devices) {
        device.connected = device.connected && connected();
        device.tracked = false;
        device.motion.reset();
        device.aim.reset();
        device.palm.reset();
        device.controls = {};
    }
}

void RuntimeConnection::try_to_reconnect() {
    std::optional<Result<Runtime::Found>> found;
    if (search_) {
        found = search_->take({});
    } else if (runtime_->may_be_back()) {
        Runtime::Search job = runtime_->search(true);
        job ? void(search_.emplace(info_.kind, std::move(job))) : void(found = Runtime::Found());
    }
    if (!found) return;
    search_.reset();
    const Result<> tried = found->and_then([this](const Runtime::Found& what) { return runtime_->connect(what); });
    snapshot_.connected = tried.has_value();
    if (tried) {
        users_.open();
        watch_for_exit();
    }
    const std::string refusal = tried ? "" : tried.error().message;
    if (!tried && refusal != last_refusal_) log(LogLevel::info, "waiting to reconnect: " + refusal);
    last_refusal_ = refusal;
}

Result<> RuntimeConnection::absorb_loss(Result<> result) {
    if (result || result.error().code != ErrorCode::runtime_lost) return result;
    if (!loss_) loss_ = std::move(result.error());
    return {};
}

const RuntimeConnection::Masks& RuntimeConnection::masks() {
    if (!is_usable() || fetched_revision_ == snapshot_.hidden_area_revision) return masks_;
    fetched_revision_ = snapshot_.hidden_area_revision;
    ++masks_.revision;
    for (const Eye eye : both_eyes) {
        masks_.triangles[eye].clear();
        const auto fetched = absorb_loss(runtime_->hidden_area(eye).map(
            [&](std::vector<glm::vec2> mask) { masks_.triangles[eye] = std::move(mask); }));
        if (!fetched) log(LogLevel::warning, "going on without a hidden-area mask: " + fetched.error().message);
    }
    return masks_;
}

}  // namespace vergence::detail
