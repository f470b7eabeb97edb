#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include <fmt/core.h>

#include <vergence/log.hpp>
#include <vergence/settings.hpp>

#include "base/json.hpp"
#include "base/text_file.hpp"
#include "base/try.hpp"
#include "ui/safe_file.hpp"

namespace vergence {

using namespace detail;

namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t version = 1;

struct Number {
    std::string_view key;
    float Settings::* member;
    float min = Settings::least;
    float max = Settings::most;
};

struct Switch {
    std::string_view key;
    bool Settings::* member;
};

constexpr std::array numbers{Number{"world_scale", &Settings::world_scale}, Number{"min_scale", &Settings::min_scale},
                             Number{"max_scale", &Settings::max_scale}, Number{"scale_rate", &Settings::scale_rate},
                             Number{"scene_quality", &Settings::scene_quality, 0.5F, 2.0F}};

constexpr std::array switches{Switch{"high_quality", &Settings::high_quality},
                              Switch{"curved", &Settings::curved},
                              Switch{"antialias", &Settings::antialias},
                              Switch{"wireframe", &Settings::wireframe},
                              Switch{"seated", &Settings::seated},
                              Switch{"adaptive_resolution", &Settings::adaptive_resolution}};

/// A file that cannot be used is either damaged or newer.
struct Reading {
    Result<Settings> settings;
    bool is_newer = false;
};

Reading read(const fs::path& file, Settings settings) {
    bool is_newer = false;
    const auto outcome = json::read_file(file, [&](const json::Field& root) {
        if (root.has("version")) {
            is_newer = root["version"].whole(1, 1'000'000) > version;
            root.expect_version(version);
        }
        // Another kind of file, or a mistyped key, would otherwise be lost at the next save.
        root.each([](const std::string& key, const json::Field&) {
            return key == "version" || std::ranges::count(numbers, key, &Number::key) != 0 ||
                   std::ranges::count(switches, key, &Switch::key) != 0;
        });
        for (const auto& [key, member, min, max] : numbers) {
            if (root.has(key)) settings.*member = root[key].real(min, max);
        }
        for (const auto& [key, member] : switches) {
            if (root.has(key)) settings.*member = root[key].boolean();
        }
        if (settings.min_scale > settings.max_scale) root.refuse("min_scale is above max_scale");
        settings.world_scale = std::clamp(settings.world_scale, settings.min_scale, settings.max_scale);
    });
    return {outcome.map([&] { return settings; }), is_newer};
}

std::string to_text(const Settings& settings) {
    std::string text = fmt::format("{{\n  \"version\": {}", version);
    for (const Number& number : numbers) text += fmt::format(",\n  \"{}\": {}", number.key, settings.*number.member);
    for (const auto& [key, member] : switches) text += fmt::format(",\n  \"{}\": {}", key, settings.*member);
    return text + "\n}\n";
}

/// What became of it, for the user.
std::string kept_as(const fs::path& aside) { return fmt::format("the file is kept as {}", aside.string()); }

fs::path folder_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

}  // namespace

Result<> check(const Settings& settings) {
    for (const auto& [key, member, min, max] : numbers) {
        if (!(settings.*member >= min && settings.*member <= max)) {
            return fail(ErrorCode::invalid_argument, fmt::format("{} must be {} to {}", key, min, max));
        }
    }
    if (settings.world_scale < settings.min_scale || settings.world_scale > settings.max_scale) {
        return fail(ErrorCode::invalid_argument, "world_scale must be min_scale to max_scale");
    }
    return {};
}

fs::path default_settings_file(std::string_view program) {
    fs::path folder = folder_in("XDG_CONFIG_HOME");
    if (const fs::path home = folder_in("HOME"); folder.empty() && !home.empty()) folder = home / ".config";
    return folder.empty() ? folder : folder / program / "settings.json";
}

Settings load_settings(const fs::path& file, const Settings& defaults) {
    std::error_code ignored;
    const fs::file_status status = fs::status(file, ignored);
    if (!fs::exists(status)) return defaults;

    // Reading a pipe could wait for ever.
    const bool is_plain = fs::is_regular_file(status);
    const auto [settings, is_newer] =
        is_plain ? read(file, defaults) : Reading{fail(file_error(file, 0, "this is not a plain file"))};
    if (settings) return *settings;

    std::string warning = settings.error().message + "; using the default settings";
    if (is_plain && !is_newer) {
        const auto aside = keep_aside(file);
        warning += "; " + (aside ? kept_as(*aside) : aside.error().message);
    }
    log(LogLevel::warning, warning);
    return defaults;
}

Result<> save_settings(const fs::path& file, const Settings& settings) {
    VERGENCE_TRY(check(settings));
    if (file.empty()) return fail(ErrorCode::invalid_argument, "the settings file needs a name");
    if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
        if (const auto old = read(file, {}).settings; !old) {
            const auto aside = keep_aside(file);
            if (!aside) return fail(aside.error());
            log(LogLevel::warning, old.error().message + "; " + kept_as(*aside));
        }
    }
    return replace_file(file, to_text(settings));
}

}  // namespace vergence
