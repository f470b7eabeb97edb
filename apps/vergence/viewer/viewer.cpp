#include "viewer/viewer.hpp"

#include <tuple>

#include <fmt/core.h>

#include <vergence/event_lines.hpp>

#include "cli/output.hpp"
#include "demo/tour.hpp"
#include "platform/process.hpp"

namespace viewer {
namespace {

using namespace cli;
using namespace vergence;

constexpr const char* title = "Vergence viewer";
constexpr char next_key = 'N';
constexpr char wireframe_key = 'V';
constexpr char size_key = 'M';

/// How long the first load waits for a frame with views. None comes while the headset lies on the desk.
constexpr std::uint64_t most_blank_frames = 30;

/// Makes `simulator` if it has to fall back to one.
Session open_session(const Options& options, const vulkan::Device& device, std::shared_ptr<Simulator>& simulator) {
    SessionOptions wanted{.name = title,
                          .graphics = device.graphics(),
                          .runtime = options.runtime,
                          .simulator = simulator,
                          .stereo = stereo_options(),
                          .draw_hands = true};
    wanted.stereo.framing = options.framing;
    wanted.stereo.samples = options.msaa;
    wanted.stereo.foveated = options.foveated;

    auto session = Session::open(wanted);
    if (session || options.runtime != RuntimeKind::automatic) return must(std::move(session));
    const ErrorCode code = session.error().code;
    if (code != ErrorCode::no_runtime && code != ErrorCode::no_headset) throw Failure(session.error());
    tell("using the simulator, since " + session.error().message);
    wanted.simulator = simulator = make_simulator(options);
    return must(Session::open(wanted));
}

std::optional<Window> open_window(const Options& options, const std::shared_ptr<Simulator>& simulator) {
    const WindowOptions wanted{
        title, {{next_key, "next scene"}, {size_key, "model or life size"}, {wireframe_key, "wireframe"}}};
    if (simulator || options.headless || !options.mirror) return open_simulator_window(options, simulator, wanted);
    auto window = Window::for_mirror(*options.mirror, wanted);
    if (window) return std::move(*window);
    tell("going on without a mirror: " + window.error().message);
    return std::nullopt;
}

/// The cause of a loss comes through the log.
void report_connection(const Frame& frame) {
    for (const SessionEvent& event : frame.events()) {
        if (event.kind == SessionEvent::Kind::runtime_lost)
            tell("waiting for VR to come back; the scene and your place in it are kept");
        if (event.kind == SessionEvent::Kind::runtime_restored) tell("back in VR");
    }
}

std::string to_json(const TimeSummary& times) {
    if (times.frames == 0) return "null";
    return fmt::format(R"({{"mean": {:.3f}, "worst": {:.3f}}})", 1000 * times.mean.count(), 1000 * times.worst.count());
}

}  // namespace

Viewer::Viewer(const Options& options, std::shared_ptr<Simulator> simulator, std::vector<SceneSource> sources)
    : options_(options),
      watchdog_(options),
      simulator_(std::move(simulator)),
      device_(must(
          vulkan::Device::create({.name = title, .runtime = options.runtime, .wanted_features = wanted_features()}))),
      session_(open_session(options, device_, simulator_)),
      window_(open_window(options, simulator_)),
      stop_(options, simulator_.get()),
      files_(options, session_),
      menu_(options, session_),
      renderer_(must(Renderer::create(device_))),
      interaction_(session_, must(renderer_.upload(DemoInteraction::halo()))),
      rig_anchor_(session_, !options.start),
      exhibit_controls_(session_, menu_.state(), interaction_, rig_anchor_),
      floor_(options.scenes.empty() ? Model() : must(renderer_.upload(Exhibit::floor()))),
      scenes_(session_.transitions(), renderer_, std::move(sources),
              {.swapped = [this](const UploadedScene& scene) { swap_in(scene); }, .give_up = stop_requested}) {
    if (!options.events.empty()) events_ = must(OutputFile::open(options.events));
}

Status Viewer::run() {
    Watchdog::Finisher finisher(watchdog_, [this] { return finish_files(); });
    if (options_.headless || scenes_.next_is_read()) must(scenes_.jump_to_next());
    if (!options_.headless) must(session_.transitions().fade_to({0, 0, 0, 1}, {}));
    bool is_faded_out = !options_.headless;
    while (auto frame = next_frame()) {
        interact(*frame);
        const bool is_last = stop_.is_last(*frame) && !session_.scene().paused();
        draw(*frame);
        bool goes_on = update_window(*frame);
        work_menu(*frame);
        write_events(*frame);
        submit(*frame);
        goes_on &= update_window(*frame);  // The desktop is polled in this one, where it holds up no frame.

        report_connection(*frame);
        report_failed_load(*frame);
        if (is_last || !goes_on) break;
        if (is_faded_out) is_faded_out = !reveal(*frame);
        files_.watch();
    }
    return finisher.finish();
}

std::optional<Frame> Viewer::next_frame() {
    if (options_.tour) {
        must(tour::act(*simulator_, frames_));
        session_.scene().set_paused(frames_ + 1 != options_.frames && !stop_requested());  // Only its end is seen.
    }
    std::optional<Frame> frame = session_.next_frame();
    const auto held = watchdog_.lock();
    if (frame) frames_ = frame->index() + 1;
    return frame;
}

void Viewer::swap_in(const UploadedScene& scene) {
    for (const std::string& warning : scene.warnings) tell(warning, true);
    if (scene.exhibit) return exhibit_controls_.enter(scene);
    rig_anchor_.enter(scene.start);
    interaction_.enter(scene.interactables);
}

/// After one draw, in the dark: that tells the renderer its target, so the worker can build the scene's pipelines.
bool Viewer::reveal(const Frame& frame) {
    Transitions& transitions = session_.transitions();
    if (!drew_ && frame.index() < most_blank_frames) return false;
    if (scenes_.current() == nullptr) must(scenes_.go_to_next());
    must(transitions.fade_to(glm::vec4(0.0F), std::chrono::milliseconds(250)));
    return true;
}

void Viewer::report_failed_load(const Frame& frame) const {
    for (const TransitionEvent& event : frame.transition_events()) {
        if (event.kind != TransitionEvent::Kind::fade_in || !event.error || stop_requested()) continue;
        if (scenes_.current() == nullptr) throw Failure(*event.error);
        tell(*event.error);
    }
}

void Viewer::interact(const Frame& frame) {
    if (scenes_.current() == nullptr) return;
    interaction_.update(frame);
    if (scenes_.current()->exhibit) exhibit_controls_.update(frame, scenes_, pressed(size_key));
    const bool asked =
        frame.left().just_pressed(Control::button_one) || frame.right().just_pressed(Control::button_one);
    if (asked || interaction_.door_opened() || pressed(next_key) || menu_.state().just_changed("next")) {
        if (const auto started = scenes_.go_to_next(); !started) tell(started.error().message);
    }
}

void Viewer::draw(Frame& frame) {
    // A recording holds one pose a frame, and must play back to the same pictures.
    if (!simulator_ && options_.record.empty() && frame.stereo() != nullptr) std::ignore = frame.refresh_views();

    const auto held = watchdog_.lock();
    drew_ = frame.stereo() != nullptr;
    if (!drew_) return;
    const RenderTarget& target = frame.stereo()->views[0].target;
    const std::uint32_t samples = target.msaa_color.samples;
    if (render_size_ == Extent{} && samples != options_.msaa) {
        tell(fmt::format("this GPU has no {}x MSAA; using {}x", options_.msaa, samples));
    }
    render_size_ = target.size;
    viewport_ = target.viewport;

    placed_.clear();
    const UploadedScene* scene = scenes_.current();
    if (scene != nullptr && scene->exhibit) {
        scene->exhibit->place(scene->model, floor_, placed_);
    } else if (scene != nullptr) {
        placed_.push_back({&scene->model});
    }
    interaction_.place(frame, placed_);
    must(renderer_.draw(*frame.stereo(), placed_,
                        {.mask = !options_.no_mask,
                         .wireframe = menu_.wireframe(),
                         .count_fragments = !options_.stats.empty(),
                         .frame = frame.index(),
                         .narrow = frame.narrow_stereo()}));
    report_gpu_times();
}

/// A time that is refused, as from a timer that wrapped round, is one fewer in the graph.
void Viewer::report_gpu_times() {
    while (const auto pass = renderer_.take_gpu_time()) std::ignore = session_.report_gpu_time(pass->frame, pass->time);
}

bool Viewer::update_window(const Frame& frame) {
    return cli::update_window(window_, frame, options_, simulator_.get());
}

void Viewer::work_menu(const Frame& frame) {
    if (pressed(wireframe_key)) menu_.toggle_wireframe();
    menu_.update(frame, window_);
    interaction_.set_world_dragging(menu_.drags_world());
}

/// A runtime that has taken frames may refuse one and take the next. Anything else will not get better.
void Viewer::submit(Frame& frame) {
    const auto sent = frame.submit();
    if (sent) return;
    if (sent.error().code != ErrorCode::runtime_failed || render_size_ == Extent{}) throw Failure(sent.error());
    if (std::exchange(last_refusal_, sent.error().message) != last_refusal_) tell(last_refusal_);
}

void Viewer::write_events(const Frame& frame) {
    const auto held = watchdog_.lock();
    if (!events_) return;
    std::string lines;
    append_event_lines(lines, frame, session_.input());
    for (const InteractionEvent& event : interaction_.events())
        append_interaction_line(lines, frame, event,
                                event.object == Exhibit::model ? "model" : Props::name(event.object));
    for (const auto& event : interaction_.prop_events()) {
        lines += fmt::format(R"({{"frame": {}, "prop": "{}", "object": "{}", "position": [{:.4f}, {:.4f}, {:.4f}]}})"
                             "\n",
                             frame.index(), event.change, Props::name(event.object), event.position.x, event.position.y,
                             event.position.z);
    }
    if (menu_.state().just_opened() || menu_.state().just_closed())
        append_menu_line(lines, frame, menu_.state().is_open());
    if (!failures_.check(events_->write(lines))) events_.reset();
}

Status Viewer::finish_files() {
    files_.finish(failures_);
    if (events_) failures_.check(events_->finish());
    if (!options_.screenshot.empty()) {
        failures_.check(simulator_->screenshot().and_then(
            [&](const Pixels& picture) { return write_png(options_.screenshot, picture); }));
    }
    if (!options_.stats.empty()) failures_.check(write_stats());
    return failures_.status();
}

Result<> Viewer::write_stats() {
    const PassStats pass = drew_ ? must(renderer_.last_pass()) : PassStats{};
    report_gpu_times();
    const Timing timing = session_.timing();
    return write_file(
        options_.stats,
        fmt::format(R"({{"frames": {}, "render_size": [{}, {}], "draws": {}, "triangles": {}, "fragments": {}, )"
                    R"("viewport": [{}, {}], "cpu_ms": {}, "gpu_ms": {}, "missed_frames": {}}})"
                    "\n",
                    frames_, render_size_.width, render_size_.height, pass.draws, pass.triangles, pass.fragments,
                    viewport_.width, viewport_.height, to_json(timing.cpu), to_json(timing.gpu), timing.missed));
}

}  // namespace viewer
