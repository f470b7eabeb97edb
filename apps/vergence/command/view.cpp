#include "command/output.hpp"
#include "command/verbs.hpp"
#include "command/viewer.hpp"

namespace command {

Status view(const Options& options) {
    // Whatever can be wrong with the user's files comes out before VR is entered.
    for (const auto& file : {options.screenshot, options.events, options.stats}) must(check_writable(file));
    InputFiles::check(options);
    auto simulator = options.runtime == vergence::RuntimeKind::simulator ? make_simulator(options) : nullptr;

    std::vector<viewer::Destination> round = viewer::destinations(options.scenes);
    if (options.start) {
        for (viewer::Destination& destination : round) destination.entrance = options.start;
    }
    if (!options.scenes.empty()) {
        using enum viewer::Patience;
        must(viewer::read_ahead(round.front(), options.headless ? to_the_end : a_moment));
    }
    return Viewer(options, std::move(simulator), std::move(round)).run();
}

}  // namespace command
