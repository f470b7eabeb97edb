#include <unistd.h>

#include <vergence/window.hpp>

#include "command/event_lines.hpp"
#include "command/event_prose.hpp"
#include "command/input_files.hpp"
#include "command/output.hpp"
#include "command/setup.hpp"
#include "command/verbs.hpp"

namespace command {

void input(const Options& options) {
    using namespace vergence;
    InputFiles::check(options);
    const auto simulator = options.runtime == RuntimeKind::simulator ? make_simulator(options) : nullptr;
    Session session =
        must(Session::open({.name = "vergence input", .runtime = options.runtime, .simulator = simulator}));
    std::optional<Window> window = open_simulator_window(options, simulator, {"Vergence input"});
    InputFiles files(options, session);

    EventProse prose(isatty(STDOUT_FILENO) != 0);
    const Stop stop(options, simulator.get());
    std::string text;
    while (auto frame = session.next_frame()) {
        text.clear();
        options.json ? append_event_lines(text, *frame, session.input()) : prose.append(text, *frame, session.input());
        must(write_output(text));
        if (window) must(window->update(*frame));
        must(frame->submit());
        if (stop.is_last(*frame) || (window && window->close_requested())) break;
        files.watch();
    }
    text.clear();
    prose.finish(text);
    must(write_output(text));
}

}  // namespace command
