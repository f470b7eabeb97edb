#include "session/run_guest.hpp"

#include <utility>

#include <vergence/event_lines.hpp>
#include <vergence/output_file.hpp>

#include "base/text_file.hpp"
#include "base/try.hpp"
#include "platform/process_exit.hpp"
#include "platform/processes.hpp"
#include "run_link/relayed_window.hpp"
#include "window_content/simulator_window.hpp"

namespace vergence::detail {

Result<std::unique_ptr<RunGuest>> RunGuest::create(const Run& run, std::shared_ptr<Simulator> simulator) {
    auto guest = std::make_unique<RunGuest>();
    guest->run_ = run;
    guest->simulator_ = std::move(simulator);
    RunLink& link = *run.link;
    guest->sees_command_ = !has_ended(link.command_process);
#ifdef VERGENCE_WITH_SIMULATOR
    if (guest->simulator_) guest->last_frame_ = guest->simulator_->last_script_frame().value_or(UINT64_MAX);
    if (guest->simulator_ && link.has_window) {
        VERGENCE_TRY(SimulatorControls::create(guest->simulator_).map([&](SimulatorControls&& controls) {
            guest->role_ = std::make_unique<SimulatorWindow>(std::move(controls));
        }));
        guest->screen_.emplace(relayed_window(run.link), std::vector<WindowKey>{});
    }
#endif
    if (link.frames != 0) guest->last_frame_ = link.frames - 1;
    if (link.wants_events) guest->events_.open(run.events_file(), std::ios::app | std::ios::binary);

    const bool is_first = link.sessions++ == 0;
    if (link.record.empty()) return guest;
    if (is_first) guest->check(guest->recorder.start(link.record.path()));
    if (!is_first) log(LogLevel::warning, "--record takes only the program's first session");
    return guest;
}

bool RunGuest::is_last(std::uint64_t frame) const {
    return run_.link->stop_wanted || frame >= last_frame_ || (sees_command_ && has_ended(run_.link->command_process));
}

void RunGuest::check(const Result<>& result) const {
    warn_if_failed(result);
    if (!result) run_.link->has_failed = true;
}

void RunGuest::see(const Frame& frame, const Input& input, bool menu_is_open) {
    if (events_.is_open()) write_events(frame, input, menu_is_open);
    interaction_events.clear();
    if (const Result<> shown = update_window(frame); !shown && !std::exchange(has_warned_, true)) warn_if_failed(shown);
}

void RunGuest::write_events(const Frame& frame, const Input& input, bool menu_is_open) {
    lines_.clear();
    append_event_lines(lines_, frame, input);
    for (const InteractionEvent& event : interaction_events)
        append_interaction_line(lines_, frame, event, std::to_string(event.object));
    if (std::exchange(menu_was_open_, menu_is_open) != menu_is_open) append_menu_line(lines_, frame, menu_is_open);
    if (events_ << lines_ << std::flush) return;
    check(fail(file_error(run_.events_file(), 0, "cannot write the events")));
    events_.close();
}

Result<> RunGuest::update_window(const Frame& frame) {
    if (!screen_) return {};
    VERGENCE_TRY(screen_->desktop().poll(input_));
    VERGENCE_TRY(role_->take_input(frame, input_, *screen_));
    if (input_.went_down['H']) shows_keys_ = !shows_keys_;
    VERGENCE_TRY(screen_->collect(frame.graphics()));
    return role_->show(frame, *screen_, shows_keys_);
}

void RunGuest::finish() {
    if (!recorder.stop()) run_.link->has_failed = true;
    screen_.reset();
    // With no graphics, or with a context that is gone, an earlier picture stands. The command tells if there is none.
    if (run_.link->wants_screenshot && simulator_ && !is_exiting()) std::ignore = take_screenshot();
}

Result<> RunGuest::take_screenshot() {
    Pixels picture;
#ifdef VERGENCE_WITH_SIMULATOR
    VERGENCE_TRY(store(simulator_->screenshot(), picture));
#endif
    check(
        write_file(run_.screenshot_file(), {reinterpret_cast<const char*>(picture.rgba.data()), picture.rgba.size()}));
    run_.link->screenshot_size = picture.size;
    return {};
}

}  // namespace vergence::detail
