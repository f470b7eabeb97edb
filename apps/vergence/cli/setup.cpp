#include "cli/setup.hpp"

#include <cstdio>

#include <fmt/core.h>

#include <vergence/settings.hpp>
#include <vergence/utf8.hpp>

#include "demo/tour.hpp"
#include "platform/process.hpp"

namespace cli {
namespace {

/// Without its window, such a run could be neither worked nor ended.
bool needs_window(const Options& options) {
    return options.verb != Verb::check && !options.frames && options.script.empty();
}

}  // namespace

void tell(std::string_view message, bool names_a_file) {
    std::fputs(fmt::format("{}{}\n", names_a_file ? "" : "vergence: ", message).c_str(), stderr);
}

void tell(const vergence::Error& error) { tell(error.message, error.code == vergence::ErrorCode::bad_file); }

bool FailureLog::check(const vergence::Result<>& result) {
    if (result) return true;
    tell(result.error());
    set_failed();
    return false;
}

std::filesystem::path settings_file(const Options& options) {
    return options.headless || !options.settings.empty() ? options.settings : vergence::default_settings_file();
}

std::shared_ptr<vergence::Simulator> make_simulator(const Options& options) {
    std::optional<vergence::Headset> headset;
    if (!options.headset.empty()) headset = must(vergence::find_headset(vergence::utf8_path(options.headset)));
    if (options.tour) {
        if (!headset) headset = vergence::default_headset();
        headset->refresh_hz = viewer::tour::frames_a_second;
    }
    return must(vergence::Simulator::create({
        .headset = std::move(headset),
        .eye_size = options.eye_size,
        .hidden_area = !options.no_mask,
        .clock = options.headless ? vergence::SimulatorClock::stepped : vergence::SimulatorClock::real_time,
        .script = options.script,
    }));
}

std::optional<vergence::Window> open_simulator_window(const Options& options,
                                                      const std::shared_ptr<vergence::Simulator>& simulator,
                                                      const vergence::WindowOptions& wanted) {
    if (options.headless || !simulator) return std::nullopt;
    auto window = vergence::Window::for_simulator(simulator, wanted);
    if (window) return std::move(*window);
    if (needs_window(options)) throw Failure({window.error().code, window.error().message + "; try --headless"});
    tell("going on without a window: " + window.error().message);
    return std::nullopt;
}

bool update_window(std::optional<vergence::Window>& window, const vergence::Frame& frame, const Options& options,
                   const vergence::Simulator* simulator) {
    if (!window) return true;
    const auto updated = window->update(frame);
    if (updated) return !window->close_requested();
    window.reset();
    const bool goes_on = simulator == nullptr || !needs_window(options);
    tell((goes_on ? "going on without a window: " : "stopping, since the window is gone: ") + updated.error().message);
    return goes_on;
}

Stop::Stop(const Options& options, const vergence::Simulator* simulator) {
    if (simulator != nullptr) last_frame_ = simulator->last_script_frame();
    if (options.frames) last_frame_ = *options.frames - 1;

    // Nothing moves in a headless simulator without a script, so one frame says it all.
    if (!last_frame_ && simulator != nullptr && options.headless) last_frame_ = 0;
    catch_stop_requests();
}

bool Stop::is_last(const vergence::Frame& frame) const {
    return stop_requested() || (last_frame_ && frame.index() >= *last_frame_);
}

}  // namespace cli
