#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vergence/session.hpp>

#include "base/try.hpp"
#include "platform/process_exit.hpp"
#include "runtime/choice/choice.hpp"
#include "session/frame_loop.hpp"

namespace vergence {

using namespace detail;

namespace {

constexpr float greatest_ground_height = 1000.0F;

/// The first draw builds a pipeline, which would cost the first fade or overlay a frame.
Result<> warm_up(GraphicsDevice& graphics) {
    return graphics.create_image({{1, 1}}).and_then(
        [&](const Texture& image) { return graphics.draw(*image, glm::vec4(0.0F), {}); });
}

tl::unexpected<Error> closed() { return fail(ErrorCode::call_order, "the session has closed"); }

Result<std::shared_ptr<FrameLoop>> open_loop(SessionOptions options) {
    VERGENCE_TRY(SceneLayer().set_options(options.stereo));
    if (options.overlay_only && !options.graphics) return fail(ErrorCode::invalid_argument, "overlays need graphics");
    if (options.graphics) VERGENCE_TRY(options.graphics->ready());

    if (options.open_timeout <= Duration{}) return fail(ErrorCode::invalid_argument, "open_timeout must be above zero");

    Run run;
    VERGENCE_TRY(store(Run::find(), run));
    if (run.link && run.link->runtime != RuntimeKind::automatic) options.runtime = run.link->runtime;

    VERGENCE_TRY(Presenter::make_way(options.simulator.get()));
    RuntimeOptions wanted{options.name,      options.graphics,     options.runtime,
                          options.simulator, options.overlay_only, options.openxr,
                          options.eye_gaze,  options.open_timeout, options.keep_waiting};
    auto runtime = open_runtime(wanted);
    if (!runtime && runtime.error().code == ErrorCode::call_order && FrameLoop::any_is_closing()) {
        return fail(
            ErrorCode::call_order,
            "a session that is closed in a callback leaves VR when its next_frame returns; open the new one then");
    }
    if (!runtime) return fail(runtime.error());
    options.simulator = wanted.simulator;

    auto loop = std::make_shared<FrameLoop>(std::move(*runtime), options);
    if (options.graphics) VERGENCE_TRY(warm_up(*options.graphics));
    watch_for_exit();
    if (run.link) VERGENCE_TRY(store(RunGuest::create(run, options.simulator), loop->guest));
    VERGENCE_TRY(loop->scenes.bottom().set_options(options.stereo));
    loop->scenes.bottom().set_paused(options.overlay_only);
    return loop;
}

}  // namespace

Result<Session> Session::open(const SessionOptions& options) {
    CallScope scope;
    auto loop = open_loop(options);
    scope.rethrow();
    return loop ? Result<Session>(Session(std::move(*loop))) : fail(loop.error());
}

Session::Session(std::shared_ptr<FrameLoop> loop) : loop_(std::move(loop)) {}
Session::Session(Session&&) noexcept = default;

Session& Session::operator=(Session&& other) noexcept {
    Session taken(std::move(other));
    std::swap(loop_, taken.loop_);
    return *this;
}

Session::~Session() { close(); }

FrameLoop& Session::loop() const {
    if (!loop_) loop_ = std::make_shared<FrameLoop>(nullptr, SessionOptions{});
    return *loop_;
}

// These two hold the loop themselves, since what they call may destroy the session.
void Session::close() {
    if (const auto held = loop_) held->close();
}

std::optional<Frame> Session::next_frame() {
    const auto held = loop_;
    return held ? held->next_frame() : std::nullopt;
}

bool Session::is_open() const { return !loop().is_closed() && !loop().presenter->is_closed(); }
void Session::request_exit() { loop().exit_wanted = true; }
bool Session::connected() const { return is_open() && loop().connection->connected(); }
const RuntimeInfo& Session::info() const { return loop().connection->info(); }
std::shared_ptr<Simulator> Session::simulator() const { return loop().simulator; }
Time Session::now() const { return loop().sampler.now(); }
Input& Session::input() { return loop().input; }

std::optional<Motion> Session::locate(Role role, Time time) const { return sample(role, time).motion; }
Sample Session::sample(Role role, Time time) const { return loop().sampler.sample(role, time); }

Result<> Session::set_passthrough(bool on) {
    if (!is_open()) return closed();
    if (on && !info().capabilities.passthrough)
        return fail(ErrorCode::missing_interface, "this runtime and headset cannot show the real room");
    loop().connection->preferences.passthrough = on;
    return {};
}

bool Session::passthrough() const {
    return loop().connection->preferences.passthrough && info().capabilities.passthrough;
}

Result<> Session::request_refresh_rate(float hertz) {
    if (!is_open()) return closed();
    const std::vector<float>& rates = info().refresh_rates;
    if (rates.empty())
        return fail(ErrorCode::missing_interface, "this runtime lets no program choose the refresh rate");
    // Runtimes tell such rates as 89.9997, and people ask for 90.
    const float nearest = std::ranges::min(rates, {}, [hertz](float rate) { return std::abs(rate - hertz); });
    if (!(std::abs(nearest - hertz) < 0.5F)) {
        return fail(ErrorCode::invalid_argument, fmt::format("the headset has no refresh rate of {:g} Hz; it has {:g}",
                                                             hertz, fmt::join(rates, ", ")));
    }
    loop().connection->preferences.refresh_hz = nearest;
    return {};
}

Result<> Session::start_recording(const std::filesystem::path& file) {
    const CallScope scope;
    return is_open() ? loop().recorder.start(file) : closed();
}

Result<> Session::stop_recording() {
    const CallScope scope;
    return loop().recorder.stop();
}

SceneLayer& Session::scene() { return loop().scenes.bottom(); }
Rig& Session::rig() { return scene().rig(); }

Result<SceneLayer*> Session::add_scene(const StereoOptions& options) {
    return is_open() ? loop().scenes.add(options) : closed();
}

Result<> Session::remove_scene(const SceneLayer* layer) { return is_open() ? loop().scenes.remove(layer) : closed(); }

Result<Overlay> Session::add_overlay(std::string key, const OverlayOptions& options) {
    return is_open() ? loop().overlays->add(std::move(key), options) : closed();
}

std::optional<Overlay> Session::find_overlay(std::string_view key) const { return loop().overlays->find(key); }
void Session::set_desktop_pointer(const DesktopPointer& pointer) { loop().pointers.set_desktop_pointer(pointer); }
Transitions& Session::transitions() { return loop().transitions; }
Subscription Session::drive(Interaction& interaction) { return loop().interactions.drive(interaction); }
void Session::set_comfort_choices(const ComfortChoices& choices) { loop().interactions.choices = choices; }
Comfort Session::comfort() const { return loop().interactions.comfort(); }

void Session::set_hand_look(const HandLook& look) {
    if (look.body_height != loop().hand_look.body_height) loop().arms = Arms(BodySize::from_height(look.body_height));
    loop().hand_look = look;
}

Result<> Session::set_hint(Hand hand, Control control, std::string_view text) {
    if (!is_open()) return closed();
    const Graphics graphics = loop().presenter->graphics();
    if (!graphics) return fail(ErrorCode::call_order, "a hint needs a session with graphics");
    const CallScope scope;
    return detail::set_hint(loop().hints, *graphics, hand, control, text);
}

TrackingSpace Session::space() const { return loop().origin.space(); }
void Session::set_space(TrackingSpace space) { loop().origin.set_space(space); }
void Session::recenter() { loop().origin.recenter(); }
Pose Session::seat() const { return loop().seat(); }

std::optional<float> Session::floor_height() const {
    if (!connected() || !loop().connection->snapshot().floor_known) return std::nullopt;
    return 0.0F - loop().origin.in_standing().position.y;
}

std::optional<float> Session::ground_height() const { return is_open() ? loop().ground_height : std::nullopt; }

Result<> Session::set_ground_height(std::optional<float> height) {
    if (!is_open()) return closed();
    if (!(std::abs(height.value_or(0.0F)) <= greatest_ground_height))
        return fail(ErrorCode::invalid_argument, "the ground's height must be -1000 to 1000 metres");
    loop().ground_height = height;
    return {};
}

std::vector<glm::vec3> Session::play_area() const {
    std::optional<glm::vec2> size;
    if (is_open()) loop().connection->if_connected([&](Runtime& runtime) { size = runtime.play_area(); });
    if (!size) return {};

    const glm::vec2 half = *size / 2.0F;
    std::vector<glm::vec3> corners{
        {-half.x, 0, -half.y}, {-half.x, 0, half.y}, {half.x, 0, half.y}, {half.x, 0, -half.y}};
    for (glm::vec3& corner : corners) corner = inverse(loop().origin.in_standing()) * corner;
    return corners;
}

Timing Session::timing() const { return loop().stats->timing(); }

Result<> Session::report_gpu_time(std::uint64_t index, Seconds time) {
    return loop().stats->report_gpu_time(index, time);
}

Result<> Session::set_adaptive_resolution(const AdaptiveResolution& options) {
    return is_open() ? loop().stats->set_adaptive(options) : closed();
}

AdaptiveResolution Session::adaptive_resolution() const { return loop().stats->adaptive(); }

Subscription Session::on_event(std::function<void(const SessionEvent&)> handler) {
    return loop().event_handlers.subscribe(std::move(handler));
}

Subscription Session::on_poses(std::function<void(std::span<const Device>)> handler) {
    return loop().pose_handlers.subscribe(std::move(handler));
}

}  // namespace vergence
