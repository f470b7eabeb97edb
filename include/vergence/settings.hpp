#pragma once

#include <filesystem>
#include <string_view>

#include <vergence/comfort.hpp>
#include <vergence/error.hpp>

/// In the target `vergence::ui`.
namespace vergence {

/// What the user chooses in the `SettingsMenu`.
struct Settings {
    static constexpr float least = 0.01F;  ///< The bounds of the world scale's limits and of its rate.
    static constexpr float most = 100.0F;
    static constexpr float most_height = 0.6F;

    float world_scale = 1.0F;  ///< The user's size, within the two limits. It is the rig's `user_scale`.
    float min_scale = 0.1F;
    float max_scale = 5.0F;
    float scale_rate = 0.5F;     ///< What Page Up adds in a second.
    float scene_quality = 1.0F;  ///< `StereoOptions::resolution_scale`: 0.5 to 2.

    // Of the menu's own overlay. The last two need the first.
    bool high_quality = true;
    bool curved = true;
    bool antialias = true;

    bool wireframe = false;  ///< For the program to read.
    bool seated = false;
    bool adaptive_resolution = false;  ///< `AdaptiveResolution::enabled`.

    ComfortChoices comfort{};
    float height = 0.0F;   ///< Metres by which the user is lifted, or lowered, up to `most_height`.
    bool foveated = true;  ///< It counts only in a program that asks for `StereoOptions::foveated`.

    bool operator==(const Settings&) const = default;
};

/// Whether every number is within its range.
[[nodiscard]] Result<> check(const Settings& settings);

/// `PROGRAM/settings.json` under `XDG_CONFIG_HOME` or `~/.config`, or on Windows under `%APPDATA%`. Empty if the user
/// has no home.
std::filesystem::path default_settings_file(std::string_view program = "vergence");

/// What the file lacks is taken from `defaults`, as is everything if there is no file. One that is damaged, or from a
/// newer Vergence, gives the defaults and a warning through `log`. A damaged one is kept aside under a fresh name.
/// An unknown key gives a warning, and the other keys count.
Settings load_settings(const std::filesystem::path& file, const Settings& defaults = {});

/// The file holds either all of the old settings or all of the new, whatever happens. Its folder is made if need be.
/// The old file's unknown keys stay in it. An old file that cannot be loaded is kept aside first.
[[nodiscard]] Result<> save_settings(const std::filesystem::path& file, const Settings& settings);

}  // namespace vergence
