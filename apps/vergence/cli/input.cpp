#include <vergence/event_lines.hpp>
#include <vergence/window.hpp>

#include "cli/event_prose.hpp"
#include "cli/input_files.hpp"
#include "cli/output.hpp"
#include "cli/setup.hpp"
#include "cli/verbs.hpp"
#include "cli/watchdog.hpp"
#include "platform/process.hpp"

namespace cli {

Status input(const Options& options) {
    using namespace vergence;
    InputFiles::check(options);
    const auto simulator = options.runtime == RuntimeKind::simulator ? make_simulator(options) : nullptr;
    Watchdog watchdog(options);
    Session session =
        must(Session::open({.name = "vergence input", .runtime = options.runtime, .simulator = simulator}));
    std::optional<Window> window = open_simulator_window(options, simulator, {"Vergence input"});
    const Stop stop(options, simulator.get());
    InputFiles files(options, session);

    EventProse prose(output_is_terminal());
    FailureLog failures;
    std::string text;
    bool has_output = true;
    const auto print = [&](const Frame& frame) {
        const auto held = watchdog.lock();
        text.clear();
        options.json ? append_event_lines(text, frame, session.input()) : prose.append(text, frame, session.input());
        has_output = failures.check(write_output(text));
    };
    Watchdog::Finisher finisher(watchdog, [&] {
        text.clear();
        prose.finish(text);
        if (has_output) failures.check(write_output(text));
        files.finish(failures);
        return failures.status();
    });
    while (auto frame = session.next_frame()) {
        print(*frame);
        const bool goes_on = update_window(window, *frame, options, simulator.get());
        must(frame->submit());
        if (!has_output || !goes_on || stop.is_last(*frame)) break;
        files.watch();
    }
    return finisher.finish();
}

}  // namespace cli
