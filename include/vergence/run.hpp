#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include <vergence/error.hpp>
#include <vergence/launch.hpp>
#include <vergence/pixels.hpp>
#include <vergence/runtime_kind.hpp>

/// What `vergence run` does, in the target `vergence::window`.
namespace vergence {

enum class StopRequest {
    none,
    ask,    ///< The program's next frame is its last.
    force,  ///< The program is killed.
};

/// Each is as the command's option of that name. What is left empty stays as the program has it.
struct RunOptions {
    RuntimeKind runtime = RuntimeKind::automatic;
    std::filesystem::path headset{};  ///< See `find_headset`.
    std::optional<Extent> eye_size{};
    std::filesystem::path script{};
    std::filesystem::path record{};
    std::filesystem::path events{};
    std::filesystem::path settings{};
    std::optional<std::uint64_t> frames{};
    bool headless = false;
    bool screenshot = false;
    std::function<StopRequest()> stop{};  ///< Asked every few milliseconds.
};

struct RunOutcome {
    int status = 0;              ///< The program's. If a signal ended it, 128 and the signal's number.
    std::uint32_t sessions = 0;  ///< That it opened.
    bool wrote_files = true;     ///< Otherwise the log has said what could not be written.
    Pixels screenshot{};         ///< Empty if its last session had no picture.
};

/// Runs any program that uses Vergence, and waits for it. Call it on the main thread, since it may open a window, and
/// while no other thread reads the environment.
[[nodiscard]] Result<RunOutcome> run_program(const Launch& program, const RunOptions& options);

}  // namespace vergence
