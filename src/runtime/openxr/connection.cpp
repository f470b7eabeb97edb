#include "runtime/openxr/connection.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/call_scope.hpp"
#include "platform/clock.hpp"
#include "runtime/openxr/messages.hpp"
#include "runtime/openxr/recent_extensions.hpp"

namespace vergence::detail::openxr {
namespace {

using namespace std::chrono_literals;

constexpr XrViewConfigurationType stereo = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;

template <class Event>
const Event& as(const XrEventDataBuffer& buffer) {
    return reinterpret_cast<const Event&>(buffer);
}

/// No display is slower, even for a program that is given only some of its refreshes.
constexpr Duration longest_period = 1s;

const char* required_extension(const GraphicsBinding* binding) {
    return binding != nullptr ? binding->extension() : XR_MND_HEADLESS_EXTENSION_NAME;
}

Result<> require(const Instance& instance, std::string_view extension) {
    if (instance.has(extension)) return {};
    return fail(ErrorCode::missing_interface,
                fmt::format("this OpenXR runtime lacks {}; update it, or use another runtime", extension));
}

}  // namespace

std::vector<std::string> Setup::wanted_extensions() const {
    std::vector<const char*> wanted{required_extension(binding.get()),
                                    Clock::extension(),
                                    local_floor_extension,
                                    locate_spaces_extension,
                                    palm_pose_extension,
                                    user_presence_extension,
                                    joint_source_extension,
                                    HandTrackers::extension,
                                    XR_KHR_VISIBILITY_MASK_EXTENSION_NAME,
                                    XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME,
                                    XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME,
                                    RefreshRate::extension};
    for (const profile_table::Row& row : profile_table::rows()) wanted.push_back(row.needs);
    if (binding != nullptr && binding->platform_extension() != nullptr) wanted.push_back(binding->platform_extension());
    if (eye_gaze) wanted.push_back(XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME);
    if (overlay_only) wanted.push_back(XR_EXTX_OVERLAY_EXTENSION_NAME);
    for (const std::string& name : extras.required_extensions) wanted.push_back(name.c_str());
    for (const std::string& name : extras.optional_extensions) wanted.push_back(name.c_str());
    return {wanted.begin(), wanted.end()};
}

Result<std::unique_ptr<Connection>> Connection::open(Instance instance, const Setup& setup) {
    const char* const required = required_extension(setup.binding.get());
    if (!setup.binding && !(instance.has(required) && instance.has(Clock::extension()))) {
        return fail(ErrorCode::missing_interface,
                    fmt::format("this OpenXR runtime has no mode without graphics ({} and {}); give the session "
                                "graphics, or use another runtime",
                                required, Clock::extension()));
    }
    if (setup.overlay_only && !instance.has(XR_EXTX_OVERLAY_EXTENSION_NAME)) {
        return fail(ErrorCode::missing_interface,
                    "this OpenXR runtime lets no program draw over another (XR_EXTX_overlay); use one that does, such "
                    "as Monado");
    }
    VERGENCE_TRY(require(instance, required));
    for (const std::string& name : setup.extras.required_extensions) VERGENCE_TRY(require(instance, name));

    auto connection = std::make_unique<Connection>(std::move(instance), setup);
    VERGENCE_TRY(connection->create_session());
    return connection;
}

Result<> Connection::create_session() {
    VERGENCE_TRY(store(instance_.describe(), info_));
    layer_limit_ = info_.capabilities.max_layers;
    const auto modes = blend_modes(instance_);
    if (!modes) return fail(modes.error());
    if (!modes->empty() && std::ranges::count(*modes, usual_blend_mode_) == 0) usual_blend_mode_ = modes->front();

    XrSessionCreateInfo info{.type = XR_TYPE_SESSION_CREATE_INFO, .systemId = instance_.system()};
    if (setup_.binding) VERGENCE_TRY(store(setup_.binding->bind(instance_), info.next));
    const XrSessionCreateInfoOverlayEXTX over_others{XR_TYPE_SESSION_CREATE_INFO_OVERLAY_EXTX, info.next, 0, 1};
    if (setup_.overlay_only) info.next = &over_others;
    {
        const GraphicsGuard guard(graphics_);
        VERGENCE_XR(xrCreateSession, instance_.handle(), &info, session_.receive());
    }
    VERGENCE_TRY(clock_.synchronize(instance_));
    VERGENCE_TRY(spaces_.create(instance_, session_));
    VERGENCE_TRY(attach_actions());
    VERGENCE_TRY(hands_.open(instance_, session_));

    if (graphics_ != nullptr) {
        swapchains_ = std::make_shared<SwapchainPool>(*graphics_);
        VERGENCE_TRY(refresh_rate_.open(instance_, session_));
    }
    info_.refresh_hz = refresh_rate_.hertz();
    info_.refresh_rates = refresh_rate_.choices();
    info_.capabilities.refresh_rate_choice = !info_.refresh_rates.empty();
    return {};
}

Result<> Connection::attach_actions() {
    Result<OwnActions> programs;
    if (extras_.on_connect && !call_back([&] { programs = extras_.on_connect(handles()); }))
        return fail(ErrorCode::runtime_failed, "the program's on_connect threw an exception");
    if (!programs) return fail(programs.error());
    program_joined_ = true;
    return actions_.attach(instance_, session_, setup_.eye_gaze && info_.capabilities.eye_gaze, *programs);
}

Handles Connection::handles() const {
    return {instance_.handle(),     instance_.system(),     session_,
            spaces_.local().handle, instance_.extensions(), instance_.api_version()};
}

Connection::~Connection() {
    if (swapchains_) swapchains_->close();
    leave();
    if (program_joined_ && extras_.on_disconnect) call_back([this] { extras_.on_disconnect(handles()); });
    hands_.close();
    actions_ = {};
    spaces_ = {};
    log_messages();
    const GraphicsGuard guard(graphics_);
    session_ = {};
    instance_ = {};
}

/// Asks to go, and follows the states out. A runtime that is dead or slow to answer is not waited for.
void Connection::leave() {
    if (!running_ || is_exiting_ || xrRequestExitSession(session_) != XR_SUCCESS) return;
    const auto deadline = std::chrono::steady_clock::now() + 500ms;
    while (poll_events() && running_ && std::chrono::steady_clock::now() < deadline) sleep_for(5ms);
}

Result<bool> Connection::take_event(XrEventDataBuffer& event) const {
    event.type = XR_TYPE_EVENT_DATA_BUFFER;  // Of its 4 kB only the head needs to be set.
    event.next = nullptr;
    const XrResult result = xrPollEvent(instance_.handle(), &event);
    VERGENCE_TRY(check(result, "xrPollEvent"));
    return result != XR_EVENT_UNAVAILABLE;
}

Result<> Connection::check_alive() {
    XrEventDataBuffer event;
    return only_loss(take_event(event).map([&](bool taken) {
        if (taken) kept_events_.push_back(event);
    }));
}

Result<> Connection::poll_events() {
    frame_.reset();
    layers_.drop_programs();
    log_messages();
    for (const XrEventDataBuffer& kept : std::exchange(kept_events_, {})) VERGENCE_TRY(handle(kept));
    XrEventDataBuffer event;
    while (true) {
        bool taken = false;
        VERGENCE_TRY(store(take_event(event), taken));
        if (!taken) return {};
        VERGENCE_TRY(handle(event));
    }
}

Result<> Connection::handle(const XrEventDataBuffer& event) {
    if (extras_.on_event) call_back([&] { extras_.on_event(event); });
    if (event.type == UserPresenceChanged::structure)
        user_present_ = as<UserPresenceChanged>(event).is_present != XR_FALSE;
    switch (event.type) {
    case XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED: return enter(as<XrEventDataSessionStateChanged>(event).state);
    case XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING:
        return fail(ErrorCode::runtime_lost, "the VR runtime is shutting down");
    case XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
        spaces_.note_change(as<XrEventDataReferenceSpaceChangePending>(event));
        break;
    case XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED:
    case XR_TYPE_EVENT_DATA_EVENTS_LOST: actions_.note_profile_change(); break;
    case XR_TYPE_EVENT_DATA_VISIBILITY_MASK_CHANGED_KHR: ++hidden_area_revision_; break;
    case XR_TYPE_EVENT_DATA_DISPLAY_REFRESH_RATE_CHANGED_FB:
        refresh_rate_.note_change(as<XrEventDataDisplayRefreshRateChangedFB>(event));
        break;
    default: break;
    }
    return {};
}

Result<> Connection::enter(XrSessionState state) {
    // The event does not come again, so only a new session can mend a refusal.
    const auto as_loss = [](const Error& error) { return Error{ErrorCode::runtime_lost, error.message}; };
    state_ = state;
    is_exiting_ = is_exiting_ || state == XR_SESSION_STATE_EXITING;
    if (state == XR_SESSION_STATE_LOSS_PENDING) return fail(ErrorCode::runtime_lost, "the headset was disconnected");
    if (state == XR_SESSION_STATE_READY) {
        const XrSessionBeginInfo info{.type = XR_TYPE_SESSION_BEGIN_INFO, .primaryViewConfigurationType = stereo};
        VERGENCE_TRY(check(xrBeginSession(session_, &info), "xrBeginSession").map_error(as_loss));
        running_ = true;
        stopped_ = false;
    } else if (state == XR_SESSION_STATE_STOPPING) {
        running_ = owes_begin_ = false;
        devices_.set({});
        stopped_ = true;
        VERGENCE_TRY(check(xrEndSession(session_), "xrEndSession").map_error(as_loss));
    }
    return {};
}

Result<> Connection::begin_waited_frame() {
    const XrFrameBeginInfo begin{XR_TYPE_FRAME_BEGIN_INFO};
    const GraphicsGuard guard(graphics_);
    const XrResult result = xrBeginFrame(session_, &begin);
    owes_begin_ = XR_FAILED(result) && result != XR_ERROR_CALL_ORDER_INVALID;
    return check(result, "xrBeginFrame");
}

Result<Time> Connection::begin_frame() {
    if (owes_begin_) VERGENCE_TRY(begin_waited_frame());
    const XrFrameWaitInfo wait{XR_TYPE_FRAME_WAIT_INFO};
    XrFrameState frame{XR_TYPE_FRAME_STATE};
    VERGENCE_XR(xrWaitFrame, session_, &wait, &frame);
    Duration period(frame.predictedDisplayPeriod);
    if (period < 1ms || period > longest_period) period = {};
    // Before the queue's lock is waited for, which may take any time.
    const Result<> timely = clock_.check_display_time(frame.predictedDisplayTime, period);
    VERGENCE_TRY(begin_waited_frame());
    VERGENCE_TRY(Result<>(timely));
    frame_ = frame;
    refresh_rate_.note_period(period);
    return clock_.from_xr(frame.predictedDisplayTime);
}

Result<> Connection::sample(Time time, Snapshot& snapshot) {
    snapshot.exit_requested = is_exiting_;
    snapshot.paused = stopped_ && !is_exiting_;
    snapshot.focused = state_ == XR_SESSION_STATE_FOCUSED;
    snapshot.should_render = frame_ && frame_->shouldRender != XR_FALSE;
    snapshot.hidden_area_revision = hidden_area_revision_;
    snapshot.user_present = user_present_;
    snapshot.panels_always_on_top = quirks().has(Quirk::panels_always_on_top);
    if (snapshot.devices.empty()) {
        snapshot.devices = {device_for(Role::head), device_for(Role::left_hand), device_for(Role::right_hand)};
    }
    if (!running_ || is_exiting_) return {};

    const XrTime when = frame_ ? frame_->predictedDisplayTime : clock_.to_xr(time);
    VERGENCE_TRY(sample_devices(when, snapshot));
    spaces_.take_moves(when, snapshot);
    info_.eyes = snapshot.eyes;
    info_.refresh_hz = refresh_rate_.hertz();
    info_.capabilities.max_layers = layer_limit_;
    if (snapshot.should_render)
        info_.capabilities.max_layers -= layers_.take_programs(extras_, handles(), when, layer_limit_);
    return {};
}

Result<> Connection::sample_devices(XrTime time, Snapshot& snapshot) {
    VERGENCE_TRY(actions_.read(extras_, snapshot, spaces_.start_batch()));
    VERGENCE_TRY(spaces_.sample(time, snapshot));
    VERGENCE_TRY(actions_.locate(spaces_, time, snapshot));
    SharedDevices::State shared{session_, spaces_.local(), clock_};
    for (const Device& device : snapshot.devices)
        shared.devices.at(device.id) =
            device.role == Role::head ? DeviceHandles{spaces_.view()} : actions_.handles(device.id);
    devices_.set(shared);
    return hands_.sample(spaces_, time, snapshot);
}

Result<> Connection::apply(const Preferences& preferences) {
    passthrough_ = preferences.passthrough;
    return refresh_rate_.request(instance_, session_, preferences.refresh_hz);
}

std::optional<Pose> Connection::locate_viewpoint() const {
    std::optional<Pose> viewpoint;
    return frame_ && spaces_.locate_viewpoint(frame_->predictedDisplayTime, viewpoint) ? viewpoint : std::nullopt;
}

Result<std::unique_ptr<Swapchain>> Connection::create_swapchain(const ImageSpec& spec) {
    auto chain = XrImageChain::create(session_, quirks(), *setup_.binding, swapchains_, spec);
    if (!chain) VERGENCE_TRY(check_alive());
    return chain;
}

Result<> Connection::end_frame(std::span<const Layer> layers) {
    if (!frame_) return {};
    const auto headers = layers_.translate(layers, spaces_);
    const XrFrameEndInfo info{
        .type = XR_TYPE_FRAME_END_INFO,
        .displayTime = std::exchange(frame_, std::nullopt)->predictedDisplayTime,
        .environmentBlendMode = passthrough_ ? XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND : usual_blend_mode_,
        .layerCount = static_cast<std::uint32_t>(headers.size()),
        .layers = headers.empty() ? nullptr : headers.data()};
    {
        const GraphicsGuard guard(graphics_);
        VERGENCE_XR(xrEndFrame, session_, &info);
    }
    swapchains_->collect();
    return {};
}

Result<std::vector<glm::vec2>> Connection::hidden_area(Eye eye) const {
    std::vector<glm::vec2> triangles;
    if (!instance_.has(XR_KHR_VISIBILITY_MASK_EXTENSION_NAME)) return triangles;
    const auto get = VERGENCE_XR_FUNCTION(instance_, xrGetVisibilityMaskKHR);
    if (!get) return fail(get.error());
    XrVisibilityMaskKHR mask{XR_TYPE_VISIBILITY_MASK_KHR};
    const auto fetch = [&] {
        return check((*get)(session_, stereo, static_cast<std::uint32_t>(eye),
                            XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR, &mask),
                     "xrGetVisibilityMaskKHR");
    };
    VERGENCE_TRY(fetch());
    if (mask.vertexCountOutput == 0 || mask.indexCountOutput == 0) return triangles;

    std::vector<XrVector2f> vertices(mask.vertexCountOutput);
    std::vector<std::uint32_t> indices(mask.indexCountOutput);
    mask.vertexCapacityInput = mask.vertexCountOutput;
    mask.vertices = vertices.data();
    mask.indexCapacityInput = mask.indexCountOutput;
    mask.indices = indices.data();
    VERGENCE_TRY(fetch());

    indices.resize(mask.indexCountOutput - mask.indexCountOutput % 3);
    for (const std::uint32_t index : indices) {
        if (index >= vertices.size())
            return fail(ErrorCode::runtime_failed, "the runtime's hidden-area mesh is broken");
        triangles.emplace_back(vertices[index].x, vertices[index].y);
    }
    return triangles;
}

}  // namespace vergence::detail::openxr
