#include "runtime/openvr/connection.hpp"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "runtime/idle_pace.hpp"
#include "runtime/openvr/tracking.hpp"

namespace vergence::detail::openvr {
namespace {

using profile_table::Signal;

/// OpenVR tells no limit. This much is within every GPU's that runs it.
constexpr Extent max_target_size{8192, 8192};

/// Later headers have another name for this event.
constexpr std::uint32_t room_was_set_up = 807;

/// Metres. A seated origin that is lower has never been set.
constexpr float lowest_seat = 0.3F;

/// About a second of frames that SteamVR does not take. Fewer are a passing error.
constexpr int most_unanswered_frames = 90;

Error lost() { return {ErrorCode::runtime_lost, "the connection to SteamVR was lost"}; }

Seconds period_of(const RuntimeInfo& info) { return Seconds(1.0F / info.refresh_hz.value_or(90.0F)); }

bool knows_floor(vr::ChaperoneCalibrationState state) {
    return state < vr::ChaperoneCalibrationState_Error || state >= vr::ChaperoneCalibrationState_Error_PlayAreaInvalid;
}

}  // namespace

Result<std::unique_ptr<Connection>> Connection::open(std::unique_ptr<Client> client, vr::EVRApplicationType type,
                                                     const std::string& program, const Graphics& graphics,
                                                     TextureBinding* textures) {
    auto connection = std::make_unique<Connection>(std::move(client), type, graphics.get());
    const Client& steam = *connection->client_;
    VERGENCE_TRY(connection->actions_.load(*steam.input));
    connection->describe();
    if (textures == nullptr) return connection;

    VERGENCE_TRY(textures->bind(steam));
    connection->layer_submitter_.emplace(steam, OverlayMaker{*steam.overlay, *textures, program}, graphics,
                                         connection->info_.recommended_eye_size, type == vr::VRApplication_Scene);
    return connection;
}

Connection::Connection(std::unique_ptr<Client> client, vr::EVRApplicationType type, GraphicsDevice* graphics)
    : client_(std::move(client)), type_(type), graphics_(graphics), devices_(*client_->system) {
    motors_.emplace([this](DeviceId device, const Vibration& pulse) { send_pulse(device, pulse); });
}

Connection::~Connection() {
    motors_.reset();
    layer_submitter_.reset();
    if (graphics_ != nullptr) std::ignore = graphics_->finish();  // Shutting down frees what SteamVR has queued.
    const GraphicsGuard guard(graphics_);
    client_.reset();
}

void Connection::describe() {
    table::System& system = *client_->system;
    const char* const version = system.GetRuntimeVersion();
    info_ = {.kind = RuntimeKind::openvr,
             .name = client_->is_xrizer ? "xrizer" : "SteamVR",
             .version = version != nullptr ? version : "",
             .eyes = read_eyes(system),
             .capabilities = {.hidden_area = true,
                              .without_graphics = true,
                              .curved_layers = true,
                              .over_other_programs = !client_->is_xrizer,
                              .max_layers = max_layers,
                              .max_target_size = max_target_size,
                              .dashboard = !client_->is_xrizer,
                              .grip_force = true},
             .api_version = fmt::format("{}.{}", vr::k_nSteamVRVersionMajor, vr::k_nSteamVRVersionMinor)};
    system.GetRecommendedRenderTargetSize(&info_.recommended_eye_size.width, &info_.recommended_eye_size.height);
    devices_.describe_headset(info_);
}

Result<> Connection::poll_events() {
    for (vr::VREvent_t event{}; !is_lost_ && client_->system->PollNextEvent(&event, sizeof event);) {
        devices_.note(event);
        switch (event.eventType) {
        case vr::VREvent_Quit:
            is_lost_ = !told_to_quit_ && event.data.process.bConnectionLost;
            if (!is_lost_ && !std::exchange(told_to_quit_, true) && !client_->is_xrizer)
                client_->system->AcknowledgeQuit_Exiting();
            break;
        case vr::VREvent_SeatedZeroPoseReset: seated_moved_ = true; break;
        case vr::VREvent_StandingZeroPoseReset:
        case vr::VREvent_ChaperoneUniverseHasChanged:
        case room_was_set_up: standing_moved_ = true; break;
        case vr::VREvent_IpdChanged:
        case vr::VREvent_LensDistortionChanged: ++hidden_area_revision_; break;
        default: break;
        }
    }
    return is_lost_ ? fail(lost()) : Result<>{};
}

Result<> Connection::wait_for_scene() {
    vr::EVRCompositorError error = vr::VRCompositorError_None;
    {
        const GraphicsGuard guard(graphics_, GraphicsGuard::Use::wait);
        error = client_->compositor->WaitGetPoses(poses_.data(), max_devices, nullptr, 0);
    }
    has_scene_ = error == vr::VRCompositorError_None;
    if (has_scene_) layer_submitter_->begin_scene();
    return check(error, "WaitGetPoses");
}

Result<std::optional<Time>> Connection::wait_frame() {
    has_scene_ = false;
    may_draw_.reset();
    VERGENCE_TRY(poll_events());
    if (told_to_quit_ || type_ == vr::VRApplication_Background) return std::nullopt;

    if (type_ == vr::VRApplication_Overlay) {
        const auto patience = std::chrono::ceil<std::chrono::milliseconds>(period_of(info_));
        const vr::EVROverlayError error = client_->overlay->WaitFrameSync(static_cast<std::uint32_t>(patience.count()));
        if (error != vr::VROverlayError_None && error != vr::VROverlayError_TimedOut) return std::nullopt;
    } else if (const Result<> waited = wait_for_scene(); !waited) {
        // The compositor can go before the news of why.
        VERGENCE_TRY(poll_events());
        if (!told_to_quit_) return fail(waited.error());
    }
    return next_photons();
}

/// A frame starts at the vsync nearest to the end of the wait, and is sent to the display at the one after.
Time Connection::next_photons() const {
    const Seconds period = period_of(info_);
    float since_vsync = 0.0F;
    std::uint64_t count = 0;
    const bool is_told = client_->system->GetTimeSinceLastVsync(&since_vsync, &count) && std::isfinite(since_vsync);
    const Seconds past_start(is_told ? std::remainder(since_vsync, period.count()) : 0.0F);
    return steady_now() + std::chrono::round<Duration>(period - past_start) +
           info_.vsync_to_photons.value_or(Duration{});
}

Result<> Connection::sample(Time time, Snapshot& snapshot) {
    VERGENCE_TRY(poll_events());
    const std::scoped_lock lock(tracking_mutex_);
    if (!told_to_quit_) {
        VERGENCE_TRY(devices_.check_server());
        VERGENCE_TRY(actions_.update());
    }
    table::System& system = *client_->system;
    const bool is_scene = type_ == vr::VRApplication_Scene;
    snapshot.exit_requested = told_to_quit_;
    snapshot.paused = is_scene && system.GetTrackedDeviceActivityLevel(vr::k_unTrackedDeviceIndex_Hmd) ==
                                      vr::k_EDeviceActivityLevel_Standby;
    const bool is_on = !told_to_quit_ && !snapshot.paused && (has_scene_ || !is_scene);
    snapshot.focused = is_focused_ = is_on && system.IsInputAvailable();
    may_draw_ = snapshot.should_render = is_on && layer_submitter_;
    sample_room(snapshot);

    const std::optional<Seconds> ahead = has_scene_ ? std::nullopt : std::optional<Seconds>(time - steady_now());
    if (ahead) system.GetDeviceToAbsoluteTrackingPose(universe, ahead->count(), poses_.data(), max_devices);
    devices_.update(poses_, snapshot.devices);
    devices_.describe_headset(info_);
    for (Device& device : snapshot.devices) {
        if (device.connected) sample_device(device, ahead);
    }
    snapshot.user_present = devices_.is_worn();
    sample_view(snapshot);

    snapshot.tab_pointers.clear();
    if (layer_submitter_) layer_submitter_->read_lasers(devices_, snapshot.tab_pointers);
    return {};
}

void Connection::sample_room(Snapshot& snapshot) {
    // Once it is known it stays so: a base station that is in doubt for a moment must not move the floor.
    if (floor_known_ != true) {
        const bool is_known = knows_floor(client_->chaperone->GetCalibrationState());
        if (is_known && floor_known_) standing_moved_ = true;
        floor_known_ = is_known;
    }
    const Pose told = to_pose(client_->system->GetSeatedZeroPoseToStandingAbsoluteTrackingPose());
    const Pose seat = is_valid(told) ? told : Pose{};
    const bool is_usable = *floor_known_ && seat.position.y >= lowest_seat;
    const Pose lift{{0, is_usable ? 0.0F : default_eye_height - seat.position.y, 0}};
    from_steam_ = *floor_known_ ? Pose{} : lift;

    snapshot.floor_known = *floor_known_;
    snapshot.seated_origin = lift * seat;
    snapshot.seated_moved = std::exchange(seated_moved_, false);
    snapshot.standing_moved = std::exchange(standing_moved_, false) || (snapshot.seated_moved && !*floor_known_);
}

std::optional<vr::TrackedDevicePose_t> Connection::pose_of(DeviceId device, const vr::TrackedDevicePose_t& own,
                                                           std::optional<Seconds> ahead) const {
    const auto hand = devices_.hand_at(device);
    if (!hand) return own;
    if (const auto grip = actions_.pose(*hand, Signal::grip_pose, own, ahead)) return grip;

    // Without focus a scene has no hands, as on OpenXR. Other programs go on tracking, by where the grip last was.
    if (!is_focused_ && type_ == vr::VRApplication_Scene) return std::nullopt;
    vr::TrackedDevicePose_t grip = own;
    grip.mDeviceToAbsoluteTracking = to_matrix34(to_pose(own.mDeviceToAbsoluteTracking) * grips_.at(device));
    return grip;
}

void Connection::sample_device(Device& device, std::optional<Seconds> ahead) {
    const auto pose = pose_of(device.id, poses_[device.id], ahead);
    if (const auto motion = pose ? to_motion(*pose) : std::nullopt) {
        device.motion = from_steam_ * *motion;
        device.tracked = pose->eTrackingResult == vr::TrackingResult_Running_OK;
    }
    const auto hand = hand_of(device.role);
    if (!hand) return;
    device.controls = actions_.controls(*hand, *device.profile);
    if (!device.motion) return;

    const vr::TrackedDevicePose_t& own = poses_[device.id];
    if (const auto origin = to_motion(own))
        grips_[device.id] = inverse(from_steam_ * origin->pose) * device.motion->pose;
    const auto aim = to_motion(actions_.pose(*hand, Signal::aim_pose, own, ahead).value_or(own));
    if (aim && is_focused_) device.aim = from_steam_ * aim->pose;
}

void Connection::sample_view(Snapshot& snapshot) {
    const auto eyes = read_eyes(*client_->system);
    const auto frusta_of = [](const PerEye<EyeGeometry>& both) {
        return std::pair(both.left.frustum, both.right.frustum);
    };
    if (eyes && (!info_.eyes || frusta_of(*eyes) != frusta_of(*info_.eyes))) ++hidden_area_revision_;
    if (eyes) info_.eyes = eyes;
    snapshot.eyes = info_.eyes;
    snapshot.hidden_area_revision = hidden_area_revision_;

    const Device* const head = find_device(snapshot.devices, Role::head);
    if (head != nullptr && head->motion) {
        if (head->tracked || !last_head_position_) last_head_position_ = head->motion->pose.position;
        snapshot.viewpoint = Pose{*last_head_position_, head->motion->pose.orientation};
    }
    viewer_.reset();
    if (snapshot.viewpoint && snapshot.eyes) viewer_ = Viewer{*snapshot.viewpoint, *snapshot.eyes};
}

Result<> Connection::end_frame(std::span<const Layer> layers) {
    if (!layer_submitter_) return {};
    Result<> shown;
    const std::optional<bool> may_draw = std::exchange(may_draw_, std::nullopt);
    if (may_draw == true) shown = layer_submitter_->show(layers, viewer_, inverse(from_steam_));
    if (may_draw == false) layer_submitter_->hide();
    if (std::exchange(has_scene_, false)) layer_submitter_->end_scene();

    // An error may be the first sign that SteamVR has gone, which an event then tells.
    if (!shown) VERGENCE_TRY(poll_events());
    return told_to_quit_ ? Result<>{} : forgive_silence(std::move(shown));
}

Result<> Connection::forgive_silence(Result<> shown) {
    if (shown || !is_no_answer(shown.error())) {
        unanswered_frames_ = 0;
        return shown;
    }
    return ++unanswered_frames_ > most_unanswered_frames ? fail(lost()) : Result<>{};
}

std::optional<Located> Connection::locate(DeviceId device, Time time) const {
    const std::scoped_lock lock(tracking_mutex_);
    const Seconds ahead = time - steady_now();
    Poses poses{};
    client_->system->GetDeviceToAbsoluteTrackingPose(universe, ahead.count(), poses.data(), device + 1U);
    const auto pose = pose_of(device, poses.at(device), ahead);
    const auto motion = pose ? to_motion(*pose) : std::nullopt;
    if (!motion) return std::nullopt;
    return Located{from_steam_ * *motion, pose->eTrackingResult == vr::TrackingResult_Running_OK};
}

void Connection::send_pulse(DeviceId device, const Vibration& pulse) const {
    const std::scoped_lock lock(tracking_mutex_);
    if (const auto hand = devices_.hand_at(device)) actions_.send_pulse(*hand, pulse);
}

std::vector<glm::vec2> Connection::hidden_area(Eye eye) const {
    const vr::HiddenAreaMesh_t mesh = client_->system->GetHiddenAreaMesh(to_vr(eye), vr::k_eHiddenAreaMesh_Standard);
    std::vector<glm::vec2> triangles;
    if (mesh.pVertexData == nullptr || !info_.eyes) return triangles;
    // From 0 to 1 across the eye's frustum, starting at its bottom left.
    for (const vr::HmdVector2_t& point : std::span(mesh.pVertexData, std::size_t{3} * mesh.unTriangleCount))
        triangles.push_back((*info_.eyes)[eye].frustum.from_uv({point.v[0], 1.0F - point.v[1]}));
    return triangles;
}

std::optional<glm::vec2> Connection::play_area() const {
    glm::vec2 size(0.0F);
    const bool is_told = client_->chaperone->GetPlayAreaSize(&size.x, &size.y);
    return is_told && size.x > 0.0F && size.y > 0.0F && is_finite({size, 0}) ? std::optional(size) : std::nullopt;
}

}  // namespace vergence::detail::openvr
