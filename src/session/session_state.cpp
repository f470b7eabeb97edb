#include "session/session_state.hpp"

#include <utility>

namespace vergence {

using namespace detail;

namespace {

/// A blocking load gets this share of each refresh period to itself, and waits for the runtime in the rest.
constexpr float loading_share = 0.9F;

}  // namespace

Session::State::State(std::shared_ptr<FrameLoop> frame_loop, TrackingSpace space)
    : loop(std::move(frame_loop)),
      origin(space),
      input([&connection = loop->connection()](DeviceId device, const Vibration& vibration) {
          if (connection.connected()) connection.runtime().vibrate(device, vibration);
      }),
      transitions(
          {loop->overlays(), loop->graphics(), loop->connection().runtime().info().capabilities.stepped_clock}) {}

Frame Session::State::next_frame() {
    transitions.block_if_due([this] { loading_frame(); });
    FrameData& data = loop->take_turn();
    data.stage == FrameData::Stage::open ? open_frame(data) : placeholder_frame(data);
    data.bottom_scene = &loop->scenes().front().layer();
    data.rig = data.bottom_scene->rig();
    return loop->hand_out(data);
}

void Session::State::open_frame(FrameData& data) {
    advance(data);
    const Snapshot& snapshot = loop->connection().snapshot();
    data.index = frames_++;
    data.viewport_scale = loop->frame_stats().begin(data.index);
    data.delta = data.index == 0 ? Duration{} : data.display_time - last_display_time_;
    last_display_time_ = data.display_time;
    if (recorder) record(data);

    const bool exits = exit_wanted || snapshot.exit_requested || transitions.has_handed_over();
    event_diff_.find(snapshot, data.devices, data.events);
    const bool recentered = std::exchange(recentered_, false);
    if (recentered) data.events.push_back({SessionEvent::Kind::recentered});
    if (exits) data.events.push_back({SessionEvent::Kind::exit_requested});
    ended = exits || loop->connection().has_ended();

    // Input comes first, so that polling in any handler shows this frame.
    place_overlays(data);
    loop->overlays().set_dashboard(loop->connection().runtime().info().capabilities.dashboard, snapshot);
    loop->overlays().aim(input, data.focused);
    input.update(data.devices, data.focused, data.display_time);
    data.input_events.assign(input.events().begin(), input.events().end());
    for (const Role role : input.roles()) data.controllers.push_back(input.controller(role));
    loop->overlays().point(input, data.delta);
    event_handlers.emit_each(data.events);
    if (recentered) transitions.place_panels_again(likely_head());
    if (ended) transitions.abandon();
    transitions.advance(data.display_time, likely_head(), data.transition_events);
    blink = 0.0F;
    interactions.emit(
        {data.devices, data.display_time, ground_height.value_or(-origin.in_standing().position.y), recentered});
    pose_handlers.emit(data.devices);

    // A handler may have moved a rig, and overlays in the world must move with the views.
    place_overlays(data);
    data.fade = transitions.fade();
    data.fade.tint = glm::mix(data.fade.tint, glm::vec4(0, 0, 0, 1), blink);
    if (!transitions.hides_scene()) loop->begin_scenes(data);
}

/// The last frame's time again, with no poses, since they would be old ones.
void Session::State::placeholder_frame(FrameData& data) {
    describe(data);
    data.index = frames_ - 1;
    data.delta = {};
    data.hands = {};
    for (const Role role : input.roles()) data.controllers.push_back(input.controller(role).settled());
    for (Device& device : data.devices) {
        device.tracked = false;
        device.motion.reset();
        device.aim.reset();
    }
    ended = exit_wanted;
}

/// One that the program never sees. Events are differences between states, so its next frame catches up on them.
void Session::State::loading_frame() {
    const bool stepped = loop->connection().runtime().info().capabilities.stepped_clock;
    if (!stepped && std::chrono::steady_clock::now() < next_frame_due_) return;
    FrameData& data = loop->take_turn();
    if (data.stage == FrameData::Stage::open) {
        advance(data);
        place_overlays(data);
        if (exit_wanted || loop->connection().snapshot().exit_requested || loop->connection().has_ended())
            transitions.cancel();
        transitions.animate(data.display_time, likely_head());
        data.fade = transitions.fade();
    }
    loop->take_back(data);
}

void Session::State::advance(FrameData& data) {
    RuntimeConnection& connection = loop->connection();
    connection.advance();
    const std::optional<float> refresh_hz = connection.runtime().info().refresh_hz;
    loop->frame_stats().count_refreshes(connection.snapshot().display_time, refresh_hz,
                                        connection.snapshot().should_render);
    const Seconds period(1.0F / refresh_hz.value_or(90.0F));
    next_frame_due_ = std::chrono::steady_clock::now() + std::chrono::round<Duration>(period * loading_share);
    recentered_ |= origin.update(connection.snapshot());
    describe(data);
}

void Session::State::describe(FrameData& data) const {
    const Snapshot& snapshot = loop->connection().snapshot();
    data.display_time = snapshot.display_time;
    data.focused = snapshot.focused;
    data.origin = origin.in_standing();

    const Pose from_standing = inverse(data.origin);
    for (const Hand hand : both_hands) {
        data.hands[hand].reset();
        if (!snapshot.hands[hand]) continue;
        data.hands[hand] = snapshot.hands[hand];
        for (Joint& joint : data.hands[hand]->joints) joint.pose = from_standing * joint.pose;
    }
    data.devices = snapshot.devices;
    for (Device& device : data.devices) {
        if (device.motion) device.motion = from_standing * *device.motion;
        if (device.aim) device.aim = from_standing * *device.aim;
    }
}

std::optional<Pose> Session::State::head() const {
    const auto& viewpoint = loop->connection().snapshot().viewpoint;
    return viewpoint ? std::optional(inverse(origin.in_standing()) * *viewpoint) : std::nullopt;
}

void Session::State::place_overlays(const FrameData& data) {
    loop->overlays().set_anchors([&](AnchorPoses& anchors) {
        anchors.head = head();
        anchors.seat = seat();
        anchors.devices = data.devices;
        anchors.rig = loop->scenes().back().layer().rig();
        anchors.can_curve = loop->connection().runtime().info().capabilities.curved_layers;
    });
}

void Session::State::record(FrameData& data) {
    RuntimeConnection& connection = loop->connection();
    const RuntimeConnection::Masks* masks = connection.snapshot().should_render ? &connection.masks() : nullptr;
    const bool masks_changed = masks != nullptr && std::exchange(recorded_masks, masks->revision) != masks->revision;
    auto written = recorder->write(connection.snapshot(), connection.runtime().info(),
                                   masks_changed ? &masks->triangles : nullptr);
    if (written) return;
    data.deferred_error = std::move(written.error());
    recorder.reset();
}

}  // namespace vergence
