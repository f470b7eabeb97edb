#include "viewer/view.hpp"

#include "cli/output.hpp"
#include "viewer/viewer.hpp"

namespace viewer {

using namespace cli;

Status view(const Options& options) {
    // Whatever can be wrong with the user's files comes out before VR is entered.
    for (const auto& file : {options.screenshot, options.events, options.stats}) must(check_writable(file));
    InputFiles::check(options);
    auto simulator = options.runtime == vergence::RuntimeKind::simulator ? make_simulator(options) : nullptr;

    std::vector<Destination> round = destinations(options.scenes);
    if (options.start) {
        for (Destination& destination : round) destination.entrance = options.start;
    }
    if (!options.scenes.empty()) {
        using enum Patience;
        must(read_ahead(round.front(), options.headless ? to_the_end : a_moment));
    }
    return Viewer(options, std::move(simulator), std::move(round)).run();
}

}  // namespace viewer
