#include "viewer/scene_source.hpp"

#include <ctime>
#include <utility>

#include <vergence/utf8.hpp>

namespace viewer {
namespace {

/// Processor time, so that a busy machine finds the same faults as an idle one.
constexpr std::clock_t a_moment = CLOCKS_PER_SEC / 5;

SceneSource built_in(std::string name, Demo (*build)()) { return {.name = std::move(name), .build = build}; }

}  // namespace

AnalysedScene SceneSource::analyse(LoadedScene loaded) const {
    auto exhibit = std::make_unique<Exhibit>(loaded.scene, cli::units.at(unit).metres, start);
    return {std::move(loaded), std::move(exhibit)};
}

std::vector<SceneSource> scene_sources(std::span<const std::filesystem::path> files) {
    if (files.empty()) return {built_in("The pavilion", pavilion_demo), built_in("The observatory", observatory_demo)};
    std::vector<SceneSource> list;
    for (const std::filesystem::path& file : files) {
        list.push_back({vergence::to_utf8(file.filename()),
                        [file](const LoadProgress& progress) { return load_gltf(file, progress); }});
    }
    return list;
}

vergence::Result<> read_ahead(SceneSource& source, Patience patience) {
    const std::clock_t deadline = std::clock() + a_moment;
    bool in_time = true;
    auto loaded =
        source.read([&](float) { return in_time = patience == Patience::to_the_end || std::clock() < deadline; });
    if (!loaded) return in_time ? vergence::fail(loaded.error()) : vergence::Result<>();
    source.ahead = std::make_shared<std::future<AnalysedScene>>(
        std::async(std::launch::async, &SceneSource::analyse, source, std::move(*loaded)));
    return {};
}

}  // namespace viewer
