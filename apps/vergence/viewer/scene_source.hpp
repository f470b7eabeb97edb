#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <vergence/error.hpp>
#include <vergence/pose.hpp>

#include "demo/demo.hpp"
#include "gltf/load.hpp"
#include "viewer/exhibit.hpp"

namespace viewer {

/// A scene that has been read, and all that can be worked out from it with no GPU.
struct AnalysedScene {
    LoadedScene loaded;
    std::unique_ptr<Exhibit> exhibit;
};

/// Where a scene comes from.
struct SceneSource {
    std::string name;                                                        ///< Shown while it loads.
    std::function<vergence::Result<LoadedScene>(const LoadProgress&)> read;  ///< On any thread.
    std::optional<cli::Start> start;                    ///< Where the user stands. Otherwise a place is found.
    std::size_t unit = 0;                               ///< Into `cli::units`.
    Demo (*build)() = nullptr;                          ///< In place of `read`, for a scene that is built in.
    std::shared_ptr<std::future<AnalysedScene>> ahead;  ///< From `read_ahead`, for the first visit only.

    bool is_read() const { return ahead && ahead->valid(); }
    AnalysedScene analyse(LoadedScene loaded) const;
};

/// One for each glTF file, or the demo's two if there is none.
std::vector<SceneSource> scene_sources(std::span<const std::filesystem::path> files);

enum class Patience {
    a_moment,  ///< That finds most of what can be wrong with a file: all, if it is small.
    to_the_end,
};

/// Reads it now. If it gets to the end, another thread analyses the scene while the caller enters VR.
vergence::Result<> read_ahead(SceneSource& source, Patience patience);

}  // namespace viewer
