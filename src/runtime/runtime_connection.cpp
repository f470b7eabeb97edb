#include "runtime/runtime_connection.hpp"

#include <vergence/log.hpp>

#include "input/bare_hands.hpp"

namespace vergence::detail {

RuntimeConnection::RuntimeConnection(std::unique_ptr<Runtime> runtime, bool reconnect)
    : runtime_(std::move(runtime)), reconnect_(reconnect) {
    snapshot_.devices.reserve(max_devices);
    snapshot_.connected = runtime_ != nullptr;
    if (runtime_) info_ = runtime_->info();
}

void RuntimeConnection::advance(const std::function<void()>& before_disconnect) {
    if (!runtime_) return;
    const auto disconnect_if_lost = [&] {
        if (!loss_) return;
        log(LogLevel::warning, std::exchange(loss_, std::nullopt)->message);
        snapshot_.connected = false;
        before_disconnect();
        runtime_->disconnect();
        fetched_revision_.reset();
        snapshot_.eyes.reset();
        forget_frame();
    };

    // A loss gets a whole frame to itself, so that the program sees it however soon the runtime is back.
    const bool was_connected = connected();
    disconnect_if_lost();
    // Whatever the runtime's reason, a frame loop that it refuses cannot go on.
    if (const auto waited = runtime_->wait_frame(); !waited) loss_ = waited.error();
    disconnect_if_lost();
    if (!was_connected && reconnect_) try_to_reconnect();
    if (connected()) sample();
    disconnect_if_lost();
    snapshot_.display_time = runtime_->display_time();
    info_ = runtime_->info();
}

void RuntimeConnection::sample() {
    PerHand<bool> had_controller;
    for (const Hand hand : both_hands)
        had_controller[hand] = is_controller(find_device(snapshot_.devices, role_of(hand)));
    forget_frame();
    if (const auto sampled = runtime_->sample(snapshot_); !sampled) loss_ = sampled.error();

    // A controller that has just gone gets a frame in which to be disconnected, before a bare hand takes its place.
    for (const Hand hand : both_hands) {
        if (!snapshot_.hands[hand] || had_controller[hand]) continue;
        Device& device = device_in(snapshot_.devices, role_of(hand));
        if (!device.connected) describe_bare_hand(hand, *snapshot_.hands[hand], device);
    }
}

void RuntimeConnection::close() {
    std::unique_ptr<Runtime> runtime;
    const std::scoped_lock lock(mutex_);
    runtime.swap(runtime_);
}

/// Leaves nothing that could pass for news.
void RuntimeConnection::forget_frame() {
    snapshot_.paused = snapshot_.focused = snapshot_.should_render = false;
    snapshot_.seated_moved = snapshot_.standing_moved = false;
    snapshot_.viewpoint.reset();
    snapshot_.hands = {};
    snapshot_.tab_pointers.clear();
    for (Device& device : snapshot_.devices) {
        device.connected = device.connected && connected();
        device.tracked = false;
        device.motion.reset();
        device.aim.reset();
        device.controls = {};
    }
}

void RuntimeConnection::try_to_reconnect() {
    if (!runtime_->may_be_back()) return;
    const Result<> tried = runtime_->connect();
    snapshot_.connected = tried.has_value();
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
