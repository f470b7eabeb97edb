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

    std::vector<SceneSource> sources = scene_sources(options.scenes);
    for (SceneSource& source : sources) {
        source.start = options.start;
        source.unit = options.unit;
    }
    if (!options.scenes.empty()) {
        using enum Patience;
        must(read_ahead(sources.front(), options.headless ? to_the_end : a_moment));
    }
    return Viewer(options, std::move(simulator), std::move(sources)).run();
}

}  // namespace viewer
