#include "viewer/destination.hpp"

#include <ctime>
#include <utility>

namespace viewer {
namespace {

/// Processor time, so that a busy machine finds the same faults as an idle one.
constexpr std::clock_t a_moment = CLOCKS_PER_SEC / 5;

Destination built_in(std::string name, Demo (*build)()) {
    return {.name = std::move(name), .entrance = vergence::Pose{}, .build = build};
}

}  // namespace

std::vector<Destination> destinations(std::span<const std::filesystem::path> files) {
    if (files.empty()) return {built_in("The pavilion", pavilion_demo), built_in("The observatory", observatory_demo)};
    std::vector<Destination> list;
    for (const std::filesystem::path& file : files) {
        list.push_back(
            {file.filename().string(), [file](const LoadProgress& progress) { return load_gltf(file, progress); }});
    }
    return list;
}

vergence::Result<> read_ahead(Destination& destination, Patience patience) {
    const std::clock_t deadline = std::clock() + a_moment;
    bool in_time = true;
    auto loaded =
        destination.read([&](float) { return in_time = patience == Patience::to_the_end || std::clock() < deadline; });
    if (!loaded) return in_time ? vergence::fail(loaded.error()) : vergence::Result<>();
    destination.ahead = std::make_shared<std::future<Site>>(
        std::async(std::launch::async, survey_site, std::move(*loaded), destination.entrance));
    return {};
}

}  // namespace viewer
