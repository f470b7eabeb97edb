#include <fstream>
#include <thread>

#include <vergence/log.hpp>
#include <vergence/output_file.hpp>
#include <vergence/run.hpp>
#include <vergence/simulator.hpp>
#include <vergence/utf8.hpp>

#include "base/text_file.hpp"
#include "base/try.hpp"
#include "platform/environment.hpp"
#include "platform/launch.hpp"
#include "platform/processes.hpp"
#include "platform/temporary_folder.hpp"
#include "run_link/relayed_window.hpp"
#include "window_content/simulator_window.hpp"

namespace vergence {

using namespace detail;

namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds poll_period{4};

/// Whatever is wrong with them comes out before the program starts.
Result<> check_files(const RunOptions& options) {
    if (options.runtime != RuntimeKind::simulator) return {};
    SimulatorOptions wanted{.eye_size = options.eye_size, .script = options.script};
    if (!options.headset.empty()) VERGENCE_TRY(store(find_headset(options.headset), wanted.headset));
    return Simulator::create(wanted).map([](const auto&) {});
}

/// The program may change its working folder.
Result<> share(const RunOptions& options, RunLink& link) {
    const auto from_anywhere = [](const fs::path& file) {
        std::error_code ignored;
        return file.empty() ? file : fs::absolute(file, ignored);
    };
    link.command_process = own_process_id();
    link.runtime = options.runtime;
    link.eye_size = options.eye_size.value_or(Extent{});
    link.frames = options.frames.value_or(0);
    link.headless = options.headless;
    link.wants_events = !options.events.empty();
    link.wants_screenshot = options.screenshot;
    const bool is_built_in = built_in_headset(to_utf8(options.headset)).has_value();
    VERGENCE_TRY(link.headset.set(is_built_in ? options.headset : from_anywhere(options.headset)));
    VERGENCE_TRY(link.script.set(from_anywhere(options.script)));
    VERGENCE_TRY(link.record.set(from_anywhere(options.record)));
    return link.settings.set(from_anywhere(options.settings));
}

Result<std::unique_ptr<Child>> start_under(const Run& run, const Launch& program) {
    constexpr const char* runtime_variable = "VERGENCE_RUNTIME";
    const std::string old_run = environment_variable(run_variable);
    const std::string old_runtime = environment_variable(runtime_variable);
    set_environment_variable(run_variable, to_utf8(run.folder));
    // So that making a graphics device does not wake another runtime.
    if (run.link->runtime != RuntimeKind::automatic)
        set_environment_variable(runtime_variable, std::string(name(run.link->runtime)));
    auto child = start_program(program);
    set_environment_variable(run_variable, old_run);
    set_environment_variable(runtime_variable, old_runtime);
    return child;
}

/// Passes on the event lines that the program's sessions append to a file.
class EventRelay {
public:
    Result<> open(const Run& run, const fs::path& target) {
        const std::ofstream created(run.events_file());
        source_.open(run.events_file(), std::ios::binary);
        return store(OutputFile::open(target), target_);
    }

    void update() {
        if (!target_) return;
        source_.seekg(relayed_);  // Without a seek, some C libraries stay at the end of a file that has grown.
        const std::string lines(std::istreambuf_iterator<char>(source_), {});
        relayed_ += std::ssize(lines);
        if (!lines.empty()) std::ignore = target_->write(lines);  // `finish` gives the first failure.
    }

    Result<> finish() { return target_ ? target_->finish() : Result<>{}; }

private:
    std::ifstream source_;
    std::streamoff relayed_ = 0;
    std::optional<OutputFile> target_;
};

/// Without its window, such a run could be neither worked nor ended.
bool needs_window(const RunOptions& options) { return !options.frames && options.script.empty(); }

Result<> open_window(const Run& run, const Launch& program, const RunOptions& options,
                     std::optional<WindowRelay>& relay) {
    auto window = DesktopWindow::open(to_utf8(program.program.filename()) + " - Vergence", SimulatorWindow::size);
    if (!window && needs_window(options)) return fail(window.error().code, window.error().message + "; try --headless");
    if (!window) log(LogLevel::warning, "going on without a window: " + window.error().message);
    if (!window) return {};
    run.link->has_window = true;
    return relay.emplace(run.link, std::move(*window)).update();
}

Pixels read_screenshot(const Run& run) {
    const Extent size = run.link->screenshot_size;
    const std::size_t bytes = std::size_t{4} * size.width * size.height;
    const std::string rgba = read_text(run.screenshot_file(), bytes).value_or("");
    return rgba.size() == bytes ? Pixels{size, {rgba.begin(), rgba.end()}} : Pixels{};
}

}  // namespace

Result<RunOutcome> run_program(const Launch& program, const RunOptions& options) {
    VERGENCE_TRY(check_files(options));
    std::shared_ptr<const fs::path> folder;
    VERGENCE_TRY(store(make_temporary_folder(), folder));
    Run run;
    VERGENCE_TRY(store(Run::create(*folder), run));
    RunLink& link = *run.link;
    VERGENCE_TRY(share(options, link));

    EventRelay events;
    if (link.wants_events) VERGENCE_TRY(events.open(run, options.events));
    std::optional<WindowRelay> window;
    if (options.runtime == RuntimeKind::simulator && !options.headless)
        VERGENCE_TRY(open_window(run, program, options, window));
    std::unique_ptr<Child> child;
    VERGENCE_TRY(store(start_under(run, program), child));

    std::optional<int> status;
    for (; !status; status = child->exit_status()) {
        std::this_thread::sleep_for(poll_period);
        events.update();
        const Result<> shown = window ? window->update() : Result<>{};
        warn_if_failed(shown);
        const bool is_closed = window && (shown ? window->close_requested() : needs_window(options));
        if (is_closed || !shown) window.reset();

        const StopRequest stop = options.stop ? options.stop() : StopRequest::none;
        if (is_closed || stop != StopRequest::none) link.stop_wanted = true;
        if (stop == StopRequest::force) child->kill();
    }
    events.update();
    const Result<> written = events.finish();
    warn_if_failed(written);
    return RunOutcome{*status, link.sessions, written && !link.has_failed, read_screenshot(run)};
}

}  // namespace vergence
