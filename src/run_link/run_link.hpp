#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include <vergence/error.hpp>
#include <vergence/runtime_kind.hpp>

#include "platform/desktop_window.hpp"

/// What `vergence run` shares with the program that it runs: a private folder, which `VERGENCE_RUN` names, with a file
/// in it that both have in memory. So the window and its library stay in the command's process.
namespace vergence::detail {

inline constexpr const char* run_variable = "VERGENCE_RUN";

/// A path, or a name.
struct SharedText {
    std::array<char, 4096> utf8;

    std::filesystem::path path() const;
    bool empty() const { return utf8[0] == '\0'; }
    Result<> set(const std::filesystem::path& path);
};

/// A `DesktopInput` that holds no pointer.
struct RelayedInput {
    std::array<bool, DesktopInput::Keys().size()> down;
    std::array<bool, DesktopInput::Keys().size()> went_down;
    std::array<float, 2> cursor;
    std::array<float, 2> drag;
    float wheel;
    bool has_cursor;
    bool hovered;
    Extent window_size;

    bool operator==(const RelayedInput&) const = default;
};

/// All zero is a valid one. The two programs may come from different compilers, so it has only plain members.
struct RunLink {
    /// Raise it with every change to this struct.
    static constexpr std::uint32_t own_version = 1;
    static constexpr Extent largest_window{3840, 2160};

    // Set before the program starts.
    std::uint32_t version;
    std::uint32_t command_process;
    RuntimeKind runtime;
    SharedText headset;
    SharedText script;
    SharedText record;
    SharedText settings;
    Extent eye_size;       ///< Zero for the headset's own.
    std::uint64_t frames;  ///< Zero for no limit.
    bool headless;
    bool has_window;
    bool wants_events;
    bool wants_screenshot;

    // From the command to the program.
    std::atomic<bool> stop_wanted;
    std::atomic<std::uint32_t> inputs_written;
    std::array<RelayedInput, 256> inputs;  ///< A ring.

    // From the program to the command.
    std::atomic<std::uint32_t> sessions;
    std::atomic<bool> has_failed;  ///< To record, or to write an event or the screenshot. It has said why.
    std::atomic<std::uint32_t> inputs_read;
    std::atomic<std::uint32_t> wanted_height;
    Extent screenshot_size;

    /// The program fills it while it is not full, and the command empties it.
    struct Content {
        std::atomic<bool> is_full;
        Extent picture;
        Extent legend;
        float zoom;
        std::array<std::uint8_t, std::size_t{4} * largest_window.width * largest_window.height>
            rgba;  ///< Both, in turn.
    } content;
};

struct Run {
    std::shared_ptr<RunLink> link;  ///< Null if this program is not under `vergence run`.
    std::filesystem::path folder;

    std::filesystem::path events_file() const { return folder / "events"; }
    std::filesystem::path screenshot_file() const { return folder / "screenshot"; }  ///< Plain RGBA.

    static Result<Run> create(const std::filesystem::path& folder);

    /// The one that started this program.
    static Result<Run> find();
};

/// In place of the program's own choice. Empty if settings are to be neither read nor written.
std::filesystem::path settings_file_under_run(const std::filesystem::path& own);

}  // namespace vergence::detail
