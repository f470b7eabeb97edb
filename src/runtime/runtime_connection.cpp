#include "runtime/runtime_connection.hpp"

#include <vergence/log.hpp>
#include <vergence/profile.hpp>

namespace vergence::detail {

namespace {

bool has_controller(Hand hand, const Snapshot& snapshot) {
    const Device* device = find_device(snapshot.devices, role_of(hand));
    return device != nullptr && device->profile != nullptr && device->profile->kind != ProfileKind::bare_hand;
}

/// Makes a device of a hand that has tracked fingers and no controller. One that has just gone gets a frame in which
/// to be disconnected first.
void stand_in_for_controller(Hand hand, bool had_controller, Snapshot& snapshot) {
    const auto& joints = snapshot.hands[hand];
    if (!joints || had_controller) return;
    Device& device = device_in(snapshot.devices, role_of(hand));
    if (device.connected) return;
    static const Profile* const bare_hand = find_profile("ext/hand_interaction_ext");
    device.connected = device.tracked = true;
    device.motion = Motion{joints->grip(hand)};
    device.aim = joints->aim();
    device.profile = bare_hand;
    device.controls = {joints->pinch(), joints->fist()};
}

}  // namespace

RuntimeConnection::RuntimeConnection(std::unique_ptr<Runtime> runtime, bool reconnect,
                                     std::function<void()> before_disconnect)
    : runtime_(std::move(runtime)), reconnect_(reconnect), before_disconnect_(std::move(before_disconnect)) {
    snapshot_.devices.reserve(max_devices);
}

void RuntimeConnection::advance() {
    // A loss gets a whole frame to itself, so that the program sees it however soon the runtime is back.
    const bool was_connected = connected_;
    if (loss_) disconnect(*loss_);

    // Whatever the runtime's reason, a frame loop that it refuses cannot go on.
    if (const auto waited = runtime_->wait_frame(); !waited) disconnect(waited.error());
    if (!was_connected && reconnect_) try_to_reconnect();

    const PerHand<bool> had_controller{has_controller(Hand::left, snapshot_), has_controller(Hand::right, snapshot_)};
    forget_frame();
    if (connected_) {
        if (const auto sampled = runtime_->sample(snapshot_); !sampled) {
            disconnect(sampled.error());
            forget_frame();
        }
    }
    for (const Hand hand : both_hands) stand_in_for_controller(hand, had_controller[hand], snapshot_);
    snapshot_.connected = connected_;
    snapshot_.display_time = runtime_->display_time();
}

/// Leaves nothing that could pass for news.
void RuntimeConnection::forget_frame() {
    snapshot_.paused = snapshot_.focused = snapshot_.should_render = false;
    snapshot_.seated_moved = snapshot_.standing_moved = false;
    snapshot_.viewpoint.reset();
    snapshot_.hands = {};
    for (Device& device : snapshot_.devices) {
        device.connected = device.connected && connected_;
        device.tracked = false;
        device.motion.reset();
        device.aim.reset();
        device.controls = {};
    }
}

void RuntimeConnection::try_to_reconnect() {
    if (!runtime_->may_be_back()) return;
    const auto connected = runtime_->connect();
    connected_ = connected.has_value();
    const std::string refusal = connected_ ? "" : connected.error().message;
    if (!connected_ && refusal != last_refusal_) log(LogLevel::info, "waiting to reconnect: " + refusal);
    last_refusal_ = refusal;
}

void RuntimeConnection::disconnect(const Error& cause) {
    log(LogLevel::warning, cause.message);
    before_disconnect_();
    runtime_->disconnect();
    connected_ = false;
    loss_.reset();
    fetched_revision_.reset();
    snapshot_.eyes.reset();
}

Result<> RuntimeConnection::absorb_loss(Result<> result) {
    if (result || result.error().code != ErrorCode::runtime_lost) return result;
    if (!loss_) loss_ = std::move(result.error());
    return {};
}

const RuntimeConnection::Masks& RuntimeConnection::masks() {
    if (fetched_revision_ == snapshot_.hidden_area_revision) return masks_;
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
