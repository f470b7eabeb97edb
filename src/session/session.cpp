#include <algorithm>

#include <fmt/core.h>

#include <vergence/session.hpp>

#include "base/try.hpp"
#include "runtime/choice/choice.hpp"
#include "session/session_state.hpp"

namespace vergence {

using namespace detail;

namespace {

/// The first draw builds a pipeline, which would cost the first fade or overlay a frame.
Result<> warm_up(GraphicsDevice& graphics) {
    return graphics.create_image({{1, 1}}).and_then(
        [&](const Texture& image) { return graphics.draw(*image, glm::vec4(0.0F), {}); });
}

}  // namespace

Result<Session> Session::open(const SessionOptions& options) {
    VERGENCE_TRY(SceneLayer().set_options(options.stereo));
    if (options.overlay_only && !options.graphics) return fail(ErrorCode::invalid_argument, "overlays need graphics");
    if (options.graphics) VERGENCE_TRY(options.graphics->ready());
    auto runtime = open_runtime(
        {options.name, options.graphics, options.runtime, options.simulator, options.overlay_only, options.openxr});
    if (!runtime) return fail(runtime.error());

    if (options.graphics) VERGENCE_TRY(warm_up(*options.graphics));

    auto loop = FrameLoop::create(std::move(*runtime), options.graphics, options.reconnect);
    Session session(std::make_unique<State>(std::move(loop), options.space));
    VERGENCE_TRY(session.add_scene(options.stereo));
    session.scene().set_paused(options.overlay_only);
    return session;
}

Session::Session(std::unique_ptr<State> state) : state_(std::move(state)) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

std::optional<Frame> Session::next_frame() {
    return state_->ended ? std::nullopt : std::optional(state_->next_frame());
}

void Session::request_exit() { state_->exit_wanted = true; }

bool Session::connected() const { return state_->loop->connection().connected(); }
const RuntimeInfo& Session::info() const { return state_->loop->connection().runtime().info(); }

Input& Session::input() { return state_->input; }

std::optional<Motion> Session::locate(Role role, Time time) const {
    const RuntimeConnection& connection = state_->loop->connection();
    const Device* device = find_device(connection.snapshot().devices, role);
    const auto motion = device != nullptr ? connection.runtime().locate(device->id, time) : std::nullopt;
    return motion ? std::optional(inverse(state_->origin.in_standing()) * *motion) : std::nullopt;
}

Result<> Session::start_recording(const std::filesystem::path& file) {
    state_->recorded_masks = 0;
    return store(Recorder::open(file), state_->recorder);
}

void Session::stop_recording() { state_->recorder.reset(); }

SceneLayer& Session::scene() { return state_->loop->scenes().front().layer(); }
Rig& Session::rig() { return scene().rig(); }

Result<Overlay> Session::add_overlay(std::string key, const OverlayOptions& options) {
    return state_->loop->overlays().add(std::move(key), options);
}

std::optional<Overlay> Session::find_overlay(std::string_view key) const { return state_->loop->overlays().find(key); }

void Session::set_desktop_pointer(const DesktopPointer& pointer) {
    state_->loop->overlays().set_desktop_pointer(pointer);
}

Transitions& Session::transitions() { return state_->transitions; }

Subscription Session::drive(Interaction& interaction) {
    return state_->interactions.subscribe([&state = *state_, &interaction](const Interaction::Moment& moment) {
        interaction.update(moment, state.input, state.loop->scenes().front().layer().rig());
        state.blink = std::max(state.blink, interaction.blink());
    });
}

Result<SceneLayer*> Session::add_scene(const StereoOptions& options) {
    auto& scenes = state_->loop->scenes();
    if (scenes.size() == max_scene_layers) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("a session has at most {} scene layers", max_scene_layers));
    }
    SceneLayer layer;
    VERGENCE_TRY(layer.set_options(options));
    return &(scenes.emplace_back().layer() = layer);
}

TrackingSpace Session::space() const { return state_->origin.space(); }
void Session::set_space(TrackingSpace space) { state_->origin.set_space(space); }
void Session::recenter() { state_->origin.recenter(); }

Pose Session::seat() const { return state_->seat(); }

std::optional<float> Session::floor_height() const {
    if (!connected() || !state_->loop->connection().snapshot().floor_known) return std::nullopt;
    return 0.0F - state_->origin.in_standing().position.y;
}

void Session::set_ground_height(std::optional<float> height) { state_->ground_height = height; }

std::vector<glm::vec3> Session::play_area() const {
    const auto size = connected() ? state_->loop->connection().runtime().play_area() : std::nullopt;
    if (!size) return {};
    const glm::vec2 half = *size / 2.0F;
    std::vector<glm::vec3> corners{
        {-half.x, 0, -half.y}, {-half.x, 0, half.y}, {half.x, 0, half.y}, {half.x, 0, -half.y}};
    for (glm::vec3& corner : corners) corner = inverse(state_->origin.in_standing()) * corner;
    return corners;
}

Timing Session::timing() const { return state_->loop->frame_stats().timing(); }

Result<> Session::report_gpu_time(std::uint64_t index, Seconds time) {
    return state_->loop->frame_stats().report_gpu_time(index, time);
}

Result<> Session::set_adaptive_resolution(const AdaptiveResolution& options) {
    return state_->loop->frame_stats().set_adaptive(options);
}

AdaptiveResolution Session::adaptive_resolution() const { return state_->loop->frame_stats().adaptive(); }

Subscription Session::on_event(std::function<void(const SessionEvent&)> handler) {
    return state_->event_handlers.subscribe(std::move(handler));
}

Subscription Session::on_poses(std::function<void(std::span<const Device>)> handler) {
    return state_->pose_handlers.subscribe(std::move(handler));
}

}  // namespace vergence
