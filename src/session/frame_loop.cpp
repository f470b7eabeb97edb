#include "session/frame_loop.hpp"

#include <algorithm>
#include <utility>

#include "platform/process_exit.hpp"
#include "runtime/idle_pace.hpp"

namespace vergence::detail {
namespace {

/// A blocking load gets this share of each refresh period to itself, and waits for the runtime in the rest.
constexpr float loading_share = 0.9F;

/// Under a fade that lets less through, an overlay takes no clicks.
constexpr float least_clearness = 0.05F;

/// A program that keeps its frames must not make the search for a free one ever longer.
constexpr std::size_t most_pooled = 8;

Input::Motors motors_of(std::shared_ptr<RuntimeConnection> connection) {
    return [connection = std::move(connection)](DeviceId device, const Vibration& vibration) {
        connection->if_connected([&](Runtime& runtime) { runtime.vibrate(device, vibration); });
    };
}

template <class Event>
void put_first(std::span<const Event> earlier, std::vector<Event>& events) {
    events.insert(events.begin(), earlier.begin(), earlier.end());
}

std::atomic<int> closing_sessions{0};

}  // namespace

FrameLoop::FrameLoop(std::unique_ptr<Runtime> runtime, const SessionOptions& options)
    : simulator(options.simulator),
      connection(std::make_shared<RuntimeConnection>(std::move(runtime), options.reconnect)),
      overlays(std::make_shared<OverlayRegistry>(options.graphics)),
      presenter(Presenter::create(
          {options.graphics, connection, overlays, stats, simulator.get(), options.overlay_only, options.draw_hands})),
      origin(options.space),
      input(motors_of(connection)),
      transitions(overlays, connection->info().capabilities.stepped_clock),
      is_closed_(!connection->connected()) {
    if (is_closed_) close();
}

FrameLoop::~FrameLoop() {
    is_closed_ = true;
    release();
}

bool FrameLoop::claim() {
    const std::scoped_lock lock(claim_mutex_);
    return !std::exchange(is_claimed_, true);
}

/// Once the session is closed, the claim is never given back.
void FrameLoop::release() {
    {
        const std::scoped_lock lock(claim_mutex_);
        is_claimed_ = is_closed_;
        if (!is_claimed_) return;
        if (std::exchange(is_closing_, false)) --closing_sessions;
    }
    const CallScope scope;
    unseen_.reset();
    if (guest) guest->finish();
    sampler.close();
    transitions.close();
    overlays->close();
    hints.reset();
    recorder.close();
    presenter->close();
}

void FrameLoop::close() {
    if (const std::scoped_lock lock(claim_mutex_); !is_closed_.exchange(true)) {
        is_closing_ = true;
        ++closing_sessions;
    }
    if (is_exiting()) recorder.close();  // A handler that calls `exit` never returns.
    // A load's worker cannot wait for itself, and leaves the work to the next call.
    if (!LoadRunner::is_worker_thread() && claim()) release();
}

bool FrameLoop::any_is_closing() { return closing_sessions != 0; }

std::optional<Frame> FrameLoop::next_frame() {
    if (!claim()) {
        if (is_closed_) return std::nullopt;
        return placeholder(blank_data(),
                           fail(ErrorCode::call_order, "next_frame was called from one of its own handlers"));
    }
    CallScope scope(&is_closed_);
    std::optional<Frame> frame;
    if (presenter->is_closed()) is_closed_ = true;
    if (guest && guest->is_last(frames_)) exit_wanted = true;
    if (!is_closed_ && (!has_ended_ || unseen_)) scope.attempt([&] { frame = make_frame(scope); });
    if (guest && !is_closed_ && !frame) guest->finish();
    {
        const CallScope::Outside tells_the_log;
    }  // Before the frame is let out, since the sink too may close.
    if (frame && scope.has_caught()) {
        std::ignore = frame->submit();  // It has no views to draw.
        unseen_ = std::exchange(frame, std::nullopt);
    }
    if (is_closed_) frame.reset();
    release();
    scope.rethrow();
    return frame;
}

void FrameLoop::take_over_unseen(FrameData& data) {
    if (!unseen_) return;
    put_first(unseen_->events(), data.events);
    put_first(unseen_->transition_events(), data.transition_events);
    put_first(unseen_->input_events(), data.input_events);
    for (Controller& controller : data.controllers)
        controller = controller.after(unseen_->controller(controller.role()));
    unseen_.reset();
}

std::shared_ptr<FrameData> FrameLoop::blank_data() {
    const auto idle = std::ranges::find_if(pool_, [](const auto& data) { return !data->is_handed_out; });
    auto data = idle != pool_.end() ? *idle : std::make_shared<FrameData>();
    if (idle == pool_.end()) {
        if (pool_.size() == most_pooled) pool_.erase(pool_.begin());
        pool_.push_back(data);
    }
    data->is_handed_out = true;
    data->presenter = presenter;
    data->events.clear();
    data->transition_events.clear();
    data->input_events.clear();
    data->controllers.clear();
    data->pictures.clear();
    data->missing_views.reset();
    data->hand_model.clear();
    return data;
}

Frame FrameLoop::make_frame(CallScope& scope) {
    if (!unseen_) pointers.forget_events(*overlays);
    transitions.block_if_due([this] { loading_frame(); });
    const auto data = blank_data();
    const Result<> opened = has_ended_ ? Result<>{} : advance(data);
    const bool is_open = opened && !has_ended_;
    Frame frame = is_open ? Frame(data) : placeholder(data, opened);
    is_open ? run_frame(*data, scope) : skip_frame(*data);
    if (guest && is_open && !is_closed_) guest->see(frame, input, pointers.has_modal());
    take_over_unseen(*data);
    return frame;
}

/// Nothing happens in a placeholder, except that the loop can end.
void FrameLoop::skip_frame(FrameData& data) {
    interactions.update({.keeps_events = unseen_.has_value(), .is_placeholder = true});
    if (!exit_wanted || std::exchange(has_ended_, true)) return;
    data.events.push_back({SessionEvent::Kind::exit_requested});
    event_handlers.emit_each(data.events);
    transitions.abandon();
    transitions.advance(data.display_time, likely_head(), data.transition_events);
}

void FrameLoop::run_frame(FrameData& data, CallScope& scope) {
    const Snapshot& snapshot = connection->snapshot();
    data.index = frames_++;
    data.viewport_scale = stats->begin(data.index);
    data.delta = data.index == 0 ? Duration{} : data.display_time - last_display_time_;
    last_display_time_ = data.display_time;
    recorder.write(*connection);
    if (guest) guest->recorder.write(*connection);

    const bool exits = exit_wanted || snapshot.exit_requested || transitions.has_handed_over();
    event_diff_.find(snapshot, data.devices, data.events);
    const bool recentered = std::exchange(recentered_, false);
    data.recenterings = recenterings_ += recentered || seat_moved_ ? 1 : 0;
    if (recentered) data.events.push_back({SessionEvent::Kind::recentered});
    if (std::exchange(seat_moved_, false)) data.events.push_back({SessionEvent::Kind::seat_moved});
    if (exits) data.events.push_back({SessionEvent::Kind::exit_requested});
    has_ended_ = exits || connection->has_ended();

    // Input comes first, so that polling in any handler shows this frame.
    place_overlays(data);
    pointers.aim(*overlays,
                 {data.devices, data.joints(), interactions.touches(), data.delta, data.focused, recentered,
                  transitions.fade().clearness() < least_clearness},
                 input);
    sampler.publish(data);  // For handlers that locate a device.
    scope.attempt([&] { input.update(data.devices, data.focused, data.display_time); });
    data.input_events.assign(input.events().begin(), input.events().end());
    for (const Role role : input.roles()) data.controllers.push_back(input.controller(role));
    sampler.publish(data);
    pointers.point(*overlays, input, snapshot.tab_pointers, data.delta);
    event_handlers.emit_each(data.events);

    if (recentered) transitions.place_panels_again(likely_head());
    if (has_ended_) transitions.abandon();
    transitions.advance(data.display_time, likely_head(), data.transition_events);
    interact(data, recentered);

    // A handler may have moved a rig, and overlays in the world must move with the views.
    place_overlays(data);
    data.rig = scenes.bottom().rig();
    if (data.focused) data.hand_model.show(data.user(), hand_look, hints, arms, data.delta);
    data.fade = transitions.fade();
    data.fade.tint = glm::mix(data.fade.tint, glm::vec4(0, 0, 0, 1), interactions.blink());
    data.fade.vignette = interactions.vignette();
    if (!transitions.hides_scene() && !is_closed_ && !scope.has_caught()) presenter->begin_scenes(data, scenes);
}

void FrameLoop::interact(FrameData& data, bool recentered) {
    interactions.update({.devices = data.devices,
                         .time = data.display_time,
                         .floor_height = ground_height.value_or(-origin.in_standing().position.y),
                         .recentered = recentered,
                         .changing_scene = transitions.state() != TransitionState::idle,
                         .keeps_events = unseen_.has_value(),
                         .menu_is_open = pointers.has_modal(),
                         .focused = data.focused,
                         .joints = data.joints()});
    pose_handlers.emit(data.devices);
    interactions.finish(data.hand_model, guest ? &guest->interaction_events : nullptr);
}

/// The last frame's time again, with no poses, since they would be old ones.
Frame FrameLoop::placeholder(const std::shared_ptr<FrameData>& data, const Result<>& why) {
    describe(*data);
    data->status = FrameData::Status::placeholder;
    if (!why) data->missing_views = why.error();
    data->index = std::max<std::uint64_t>(frames_, 1) - 1;
    data->delta = {};
    data->hands = {};
    data->eye_gaze.reset();
    data->rig = scenes.bottom().rig();
    for (const Role role : input.roles()) data->controllers.push_back(input.controller(role).settled());
    for (Device& device : data->devices) {
        device.tracked = false;
        device.motion.reset();
        device.aim.reset();
        device.palm.reset();
    }
    return Frame(data);
}

/// One that the program never sees. Events are differences between states, so its next frame catches up on them.
void FrameLoop::loading_frame() {
    if (is_closed_) return transitions.cancel();
    if (!connection->info().capabilities.stepped_clock && steady_now() < next_frame_due_) return;
    const CallScope scope(&is_closed_);
    const auto data = blank_data();
    const Frame unseen(data);
    if (!advance(data)) return;
    place_overlays(*data);
    if (exit_wanted || connection->snapshot().exit_requested || connection->has_ended()) transitions.cancel();
    transitions.animate(data->display_time, likely_head());
    data->fade = transitions.fade();
}

Result<> FrameLoop::advance(const std::shared_ptr<FrameData>& data) {
    if (auto opened = presenter->open_frame(data); !opened) return opened;
    const Snapshot& snapshot = connection->snapshot();
    const std::optional<float> refresh_hz = connection->info().refresh_hz;
    stats->count_refreshes(snapshot.display_time, refresh_hz, snapshot.should_render);
    next_frame_due_ = steady_now() + std::chrono::round<Duration>(Seconds(loading_share / refresh_hz.value_or(90.0F)));
    seat_moved_ |= snapshot.seated_moved;
    recentered_ |= origin.update(snapshot);
    describe(*data);
    return {};
}

void FrameLoop::describe(FrameData& data) const {
    const Snapshot& snapshot = connection->snapshot();
    data.display_time = snapshot.display_time;
    data.focused = snapshot.focused;
    data.recenterings = recenterings_;
    data.origin = origin.in_standing();
    data.user_present = snapshot.user_present;
    const Pose from_standing = inverse(data.origin);
    data.eye_gaze = snapshot.eye_gaze ? std::optional(from_standing * *snapshot.eye_gaze) : std::nullopt;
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
        if (device.palm) device.palm = from_standing * *device.palm;
    }
}

std::optional<Pose> FrameLoop::head() const {
    const auto& viewpoint = connection->snapshot().viewpoint;
    return viewpoint ? std::optional(inverse(origin.in_standing()) * *viewpoint) : std::nullopt;
}

void FrameLoop::place_overlays(const FrameData& data) {
    overlays->set_anchors([&](AnchorPoses& anchors) {
        anchors.head = head();
        anchors.seat = seat();
        anchors.devices = data.devices;
        anchors.rig = scenes.top().rig();
        anchors.can_curve = connection->info().capabilities.curved_layers;
        anchors.has_dashboard = connection->info().capabilities.dashboard;
    });
}

}  // namespace vergence::detail
