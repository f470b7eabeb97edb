#include "runtime/openxr/connection.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include <fmt/core.h>

#include "base/call_scope.hpp"

namespace vergence::detail::openxr {
namespace {

using namespace std::chrono_literals;

constexpr XrViewConfigurationType stereo = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;

template <class Event>
const Event& as(const XrEventDataBuffer& buffer) {
    return reinterpret_cast<const Event&>(buffer);
}

/// The display's rate, from a frame's period. A slow program is given a multiple of the display's, which is passed
/// over.
std::optional<float> follow_rate(std::optional<float> hertz, Seconds period) {
    if (period <= Seconds::zero()) return hertz;
    const float refreshes = period.count() * hertz.value_or(0.0F);
    const bool throttled = refreshes > 1.5F && std::abs(refreshes / std::round(refreshes) - 1.0F) < 0.05F;
    return throttled ? hertz : 1.0F / period.count();
}

const char* required_extension(const GraphicsBinding* binding) {
    return binding != nullptr ? binding->extension() : XR_MND_HEADLESS_EXTENSION_NAME;
}

Result<> require(const Instance& instance, std::string_view extension) {
    if (instance.has(extension)) return {};
    return fail(ErrorCode::missing_interface,
                fmt::format("this OpenXR runtime lacks {}; update it, or use another runtime", extension));
}

}  // namespace

std::vector<std::string> Connection::wanted_extensions(bool overlay_only, const Extras& extras,
                                                       const GraphicsBinding* binding) {
    std::vector<const char*> wanted{required_extension(binding),
                                    Clock::extension,
                                    Spaces::local_floor_extension,
                                    HandTrackers::extension,
                                    XR_KHR_VISIBILITY_MASK_EXTENSION_NAME,
                                    XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME,
                                    XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME,
                                    XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME};
    for (const profile_table::Row& row : profile_table::rows()) wanted.push_back(row.needs);
    if (binding != nullptr && binding->platform_extension() != nullptr) wanted.push_back(binding->platform_extension());
    if (overlay_only) wanted.push_back(XR_EXTX_OVERLAY_EXTENSION_NAME);
    for (const std::string& name : extras.required_extensions) wanted.push_back(name.c_str());
    for (const std::string& name : extras.optional_extensions) wanted.push_back(name.c_str());
    return {wanted.begin(), wanted.end()};
}

Result<std::unique_ptr<Connection>> Connection::open(Instance instance, bool overlay_only, const Extras& extras,
                                                     GraphicsDevice* graphics, GraphicsBinding* binding) {
    const char* const required = required_extension(binding);
    if (binding == nullptr && !(instance.has(required) && instance.has(Clock::extension))) {
        return fail(ErrorCode::missing_interface,
                    fmt::format("this OpenXR runtime has no mode without graphics ({} and {}); give the session "
                                "graphics, or use another runtime",
                                required, Clock::extension));
    }
    if (overlay_only && !instance.has(XR_EXTX_OVERLAY_EXTENSION_NAME)) {
        return fail(ErrorCode::missing_interface,
                    "this OpenXR runtime lets no program draw over another (XR_EXTX_overlay); use one that does, such "
                    "as Monado");
    }
    VERGENCE_TRY(require(instance, required));
    for (const std::string& name : extras.required_extensions) VERGENCE_TRY(require(instance, name));

    auto connection = std::make_unique<Connection>(std::move(instance), extras, graphics);
    VERGENCE_TRY(connection->create_session(binding, overlay_only));
    return connection;
}

Result<> Connection::create_session(GraphicsBinding* binding, bool overlay_only) {
    const auto modes = enumerate("xrEnumerateEnvironmentBlendModes", blend_mode_, [&](auto... list) {
        return xrEnumerateEnvironmentBlendModes(instance_.handle(), instance_.system(), stereo, list...);
    });
    if (!modes) return fail(modes.error());
    if (!modes->empty() && std::ranges::count(*modes, blend_mode_) == 0) blend_mode_ = modes->front();

    XrSessionCreateInfo info{.type = XR_TYPE_SESSION_CREATE_INFO, .systemId = instance_.system()};
    if (binding != nullptr) VERGENCE_TRY(binding->bind(instance_).map([&](const void* chain) { info.next = chain; }));
    const XrSessionCreateInfoOverlayEXTX over_others{XR_TYPE_SESSION_CREATE_INFO_OVERLAY_EXTX, info.next, 0, 1};
    if (overlay_only) info.next = &over_others;
    {
        const GraphicsGuard guard(graphics_);
        VERGENCE_XR(xrCreateSession, instance_.handle(), &info, session_.receive());
    }
    VERGENCE_TRY(clock_.synchronize(instance_));
    VERGENCE_TRY(spaces_.create(session_, instance_.has(Spaces::local_floor_extension)));
    VERGENCE_TRY(attach_actions());
    VERGENCE_TRY(hands_.open(instance_, session_));

    if (binding != nullptr && instance_.has(XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME)) {
        float hertz = 0.0F;
        VERGENCE_TRY(
            only_loss(instance_.call<PFN_xrGetDisplayRefreshRateFB>("xrGetDisplayRefreshRateFB", session(), &hertz)));
        if (hertz > 0.0F) refresh_hz_ = hertz;
    }
    return {};
}

Result<> Connection::attach_actions() {
    Result<OwnActions> programs;
    if (extras_.on_connect && !call_back([&] { programs = extras_.on_connect(handles()); }))
        return fail(ErrorCode::runtime_failed, "the program's on_connect threw an exception");
    if (!programs) return fail(programs.error());
    program_joined_ = true;
    return actions_.attach(instance_, session_, *programs);
}

Handles Connection::handles() const {
    return {instance_.handle(), instance_.system(), session_, spaces_.local(), instance_.extensions()};
}

Connection::~Connection() {
    if (graphics_ != nullptr) retired_.collect(*graphics_, true);
    leave();
    if (program_joined_ && extras_.on_disconnect) call_back([this] { extras_.on_disconnect(handles()); });
    hands_.close();
    actions_ = {};
    spaces_ = {};
    const GraphicsGuard guard(graphics_);
    session_ = {};
    instance_ = {};
}

/// Asks to go, and follows the states out. A runtime that is dead or slow to answer is not waited for.
void Connection::leave() {
    if (!running_ || xrRequestExitSession(session_) != XR_SUCCESS) return;
    const auto deadline = std::chrono::steady_clock::now() + 500ms;
    while (poll_events() && running_ && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(5ms);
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
        refresh_hz_ = as<XrEventDataDisplayRefreshRateChangedFB>(event).toDisplayRefreshRate;
        break;
    default: break;
    }
    return {};
}

Result<> Connection::enter(XrSessionState state) {
    state_ = state;
    if (state == XR_SESSION_STATE_LOSS_PENDING) return fail(ErrorCode::runtime_lost, "the headset was disconnected");
    if (state == XR_SESSION_STATE_READY) {
        const XrSessionBeginInfo info{.type = XR_TYPE_SESSION_BEGIN_INFO, .primaryViewConfigurationType = stereo};
        VERGENCE_XR(xrBeginSession, session_, &info);
        running_ = true;
        stopped_ = false;
    } else if (state == XR_SESSION_STATE_STOPPING) {
        running_ = false;
        stopped_ = true;
        VERGENCE_XR(xrEndSession, session_);
    }
    return {};
}

Result<Time> Connection::begin_frame() {
    const XrFrameWaitInfo wait{XR_TYPE_FRAME_WAIT_INFO};
    XrFrameState frame{XR_TYPE_FRAME_STATE};
    VERGENCE_XR(xrWaitFrame, session_, &wait, &frame);
    {
        const XrFrameBeginInfo begin{XR_TYPE_FRAME_BEGIN_INFO};
        const GraphicsGuard guard(graphics_);
        VERGENCE_XR(xrBeginFrame, session_, &begin);
    }
    frame_ = frame;
    paced_hz_ = follow_rate(paced_hz_, Duration(frame.predictedDisplayPeriod));
    VERGENCE_TRY(clock_.synchronize(instance_, frame.predictedDisplayTime, Duration(frame.predictedDisplayPeriod)));
    return clock_.from_xr(frame.predictedDisplayTime);
}

Result<> Connection::sample(Time time, Snapshot& snapshot) {
    snapshot.exit_requested = state_ == XR_SESSION_STATE_EXITING;
    snapshot.paused = stopped_ && !snapshot.exit_requested;
    snapshot.focused = state_ == XR_SESSION_STATE_FOCUSED;
    snapshot.should_render = frame_ && frame_->shouldRender != XR_FALSE;
    snapshot.hidden_area_revision = hidden_area_revision_;
    if (snapshot.devices.empty()) {
        snapshot.devices = {device_for(Role::head), device_for(Role::left_hand), device_for(Role::right_hand)};
    }
    if (!running_) return {};

    const XrTime when = frame_ ? frame_->predictedDisplayTime : clock_.to_xr(time);
    VERGENCE_TRY(spaces_.sample(when, snapshot));
    VERGENCE_TRY(actions_.sample(spaces_, when, extras_, snapshot));
    return hands_.sample(spaces_, when, snapshot);
}

std::optional<Located> Connection::locate(DeviceId id, Time time) const {
    const XrTime when = clock_.to_xr(time);
    if (!running_ || when <= 0) return std::nullopt;
    Device device;
    if (id == device_for(Role::head).id) {
        std::ignore = spaces_.locate_head(when, device);
    } else if (XrSpace grip = actions_.grip_space(id); grip != XR_NULL_HANDLE) {
        std::ignore = spaces_.locate(grip, when, device);
    }
    return device.motion ? std::optional(Located{*device.motion, device.tracked}) : std::nullopt;
}

Result<> Connection::end_frame(std::span<const Layer> layers) {
    if (!frame_) return {};
    const auto headers = layers_.translate(layers, spaces_);
    const XrFrameEndInfo info{.type = XR_TYPE_FRAME_END_INFO,
                              .displayTime = std::exchange(frame_, std::nullopt)->predictedDisplayTime,
                              .environmentBlendMode = blend_mode_,
                              .layerCount = static_cast<std::uint32_t>(headers.size()),
                              .layers = headers.empty() ? nullptr : headers.data()};
    {
        const GraphicsGuard guard(graphics_);
        VERGENCE_XR(xrEndFrame, session_, &info);
    }
    retired_.collect(*graphics_, false);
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
