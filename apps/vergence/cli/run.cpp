#include <vergence/run.hpp>
#include <vergence/utf8.hpp>

#include "cli/output.hpp"
#include "cli/setup.hpp"
#include "cli/verbs.hpp"
#include "platform/process.hpp"

namespace cli {

Status run(const Options& options) {
    using vergence::StopRequest;
    for (const auto& file : {options.screenshot, options.record}) must(check_writable(file));
    if (options.headless && options.runtime == vergence::RuntimeKind::simulator && options.script.empty() &&
        !options.frames)
        tell("with no --frames or --script, the simulator runs at full speed until the program ends");

    catch_stop_requests();
    heed_insisting();
    const auto stop = [] {
        if (stop_insisted()) return StopRequest::force;
        return stop_requested() ? StopRequest::ask : StopRequest::none;
    };
    const vergence::RunOutcome outcome =
        must(vergence::run_program(options.program, {.runtime = options.runtime,
                                                     .headset = vergence::utf8_path(options.headset),
                                                     .eye_size = options.eye_size,
                                                     .script = options.script,
                                                     .record = options.record,
                                                     .events = options.events,
                                                     .settings = options.settings,
                                                     .frames = options.frames,
                                                     .headless = options.headless,
                                                     .screenshot = !options.screenshot.empty(),
                                                     .stop = stop}));

    FailureLog failures;
    if (!outcome.wrote_files) failures.set_failed();
    if (outcome.sessions == 0 && outcome.status == 0) tell("the program opened no session");
    if (!outcome.screenshot.rgba.empty()) {
        failures.check(write_png(options.screenshot, outcome.screenshot));
    } else if (!options.screenshot.empty()) {
        tell("there is no screenshot: that needs a session with graphics, which runs to its end or is closed");
        failures.set_failed();
    }
    return outcome.status != 0 ? static_cast<Status>(outcome.status) : failures.status();
}

}  // namespace cli
