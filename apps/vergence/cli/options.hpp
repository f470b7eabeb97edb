#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <vergence/frame.hpp>
#include <vergence/launch.hpp>
#include <vergence/runtime_info.hpp>
#include <vergence/stereo_layout.hpp>

#include "cli/units.hpp"

namespace cli {

enum class Status { done = 0, failed = 1, bad_usage = 2 };

enum class Verb { info, input, check, run, view };

/// Where the user stands, in a scene's own coordinates.
struct Start {
    glm::dvec3 position{0.0};
    float yaw = 0.0F;  ///< Radians.
};

struct Options {
    Verb verb = Verb::info;

    vergence::RuntimeKind runtime = vergence::RuntimeKind::automatic;  ///< Still `automatic` only if nobody chose.
    std::string headset;                                               ///< A built-in one's name, or a file.
    std::optional<vergence::Extent> eye_size;
    std::filesystem::path script;
    std::filesystem::path record;
    std::filesystem::path bindings;
    std::optional<std::uint64_t> frames;
    bool headless = false;
    bool json = false;
    bool eye_gaze = false;

    vergence::Launch program;

    std::vector<std::filesystem::path> scenes;
    bool tour = false;
    std::optional<Start> start;
    std::size_t unit = 0;  ///< Into `units`.
    std::optional<float> scale_percent;
    std::uint32_t msaa = 4;
    bool adaptive = false;
    bool foveated = false;
    bool no_mask = false;
    bool wireframe = false;
    vergence::Framing framing;
    std::optional<vergence::MirrorEyes> mirror = vergence::MirrorEyes::left;
    std::filesystem::path settings;
    std::filesystem::path screenshot;
    std::filesystem::path events;
    std::filesystem::path stats;
};

/// Gives a status instead if there is nothing more to do: it has printed the help, or what is wrong.
std::variant<Options, Status> parse_options(int argc, const char* const* argv);

}  // namespace cli
