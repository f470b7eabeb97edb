#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <vergence/log.hpp>
#include <vergence/settings.hpp>
#include <vergence/utf8.hpp>

#include "base/json.hpp"
#include "base/text_file.hpp"
#include "base/try.hpp"
#include "platform/atomic_file.hpp"
#include "platform/user_folders.hpp"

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

constexpr std::array numbers{Number{"world_scale", &Settings::world_scale},
                             Number{"min_scale", &Settings::min_scale},
                             Number{"max_scale", &Settings::max_scale},
                             Number{"scale_rate", &Settings::scale_rate},
                             Number{"scene_quality", &Settings::scene_quality, 0.5F, 2.0F},
                             Number{"height", &Settings::height, -Settings::most_height, Settings::most_height}};

constexpr std::array switches{Switch{"high_quality", &Settings::high_quality},
                              Switch{"curved", &Settings::curved},
                              Switch{"antialias", &Settings::antialias},
                              Switch{"wireframe", &Settings::wireframe},
                              Switch{"seated", &Settings::seated},
                              Switch{"adaptive_resolution", &Settings::adaptive_resolution},
                              Switch{"foveated", &Settings::foveated}};

/// Calls `visit(key, choice, names)` for each. They are in the file only once the user has made them.
template <class Choices, class Visit>
void visit_choices(Choices& choices, Visit visit) {
    using Names = std::vector<std::string_view>;
    visit("turning", choices.turning, Names{"snap", "smooth"});
    visit("moving", choices.moving, Names{"teleport", "by_head", "by_hand"});
    visit("dominant_hand", choices.dominant_hand, Names{"left", "right"});
}

void read_choices(const json::Field& root, ComfortChoices& choices) {
    if (root.has("vignette")) choices.vignette = root["vignette"].boolean();
    visit_choices(choices, [&]<class Choice>(std::string_view key, std::optional<Choice>& choice, const auto& names) {
        if (!root.has(key)) return;
        const auto found = std::ranges::find(names, lower_case(root[key].text()));
        if (found == names.end()) root[key].refuse(fmt::format("this must be one of {}", fmt::join(names, ", ")));
        choice = static_cast<Choice>(found - names.begin());
    });
}

/// A key that is mistyped, or is another program's. It is written back as it was read.
struct Unknown {
    std::string key;
    std::string json;
};

bool is_setting(std::string_view key) {
    const ComfortChoices choices;
    bool is_choice = key == "vignette";
    visit_choices(choices, [&](std::string_view its, const auto&, const auto&) { is_choice |= its == key; });
    return is_choice ||
           std::ranges::count(numbers, key, &Number::key) + std::ranges::count(switches, key, &Switch::key) != 0;
}

/// Of a file that has been checked.
std::vector<Unknown> unknown_in(const fs::path& file) {
    std::vector<Unknown> unknown;
    const auto root = nlohmann::ordered_json::parse(read_text(file, json::max_bytes).value_or(""), nullptr, false);
    if (!root.is_object()) return unknown;
    for (const auto& [key, value] : root.items()) {
        if (lower_case(key) != "version" && !is_setting(lower_case(key))) unknown.push_back({key, value.dump()});
    }
    return unknown;
}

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
        // A file that has keys, but not one setting, is of another kind.
        bool has_setting = false;
        root.each([&](std::string_view key, const json::Field&) {
            has_setting = has_setting || is_setting(key);
            return true;
        });
        if (!has_setting) root.allow_only({"version"});
        for (const auto& [key, member, min, max] : numbers) {
            if (root.has(key)) settings.*member = root[key].real(min, max);
        }
        for (const auto& [key, member] : switches) {
            if (root.has(key)) settings.*member = root[key].boolean();
        }
        read_choices(root, settings.comfort);
        if (settings.min_scale > settings.max_scale) root.refuse("min_scale is above max_scale");
        settings.world_scale = std::clamp(settings.world_scale, settings.min_scale, settings.max_scale);
    });
    return {outcome.map([&] { return settings; }), is_newer};
}

std::string to_text(const Settings& settings, const std::vector<Unknown>& unknown) {
    std::string text = fmt::format("{{\n  \"version\": {}", version);
    for (const Number& number : numbers) text += fmt::format(",\n  \"{}\": {}", number.key, settings.*number.member);
    for (const auto& [key, member] : switches) text += fmt::format(",\n  \"{}\": {}", key, settings.*member);
    if (const auto vignette = settings.comfort.vignette) text += fmt::format(",\n  \"vignette\": {}", *vignette);
    visit_choices(settings.comfort, [&](std::string_view key, const auto& choice, const auto& names) {
        if (choice) text += fmt::format(",\n  \"{}\": \"{}\"", key, names[static_cast<std::size_t>(*choice)]);
    });
    for (const auto& [key, value] : unknown) text += fmt::format(",\n  {}: {}", json::quoted(key), value);
    return text + "\n}\n";
}

/// What became of it, for the user.
std::string kept_as(const fs::path& aside) { return fmt::format("the file is kept as {}", to_utf8(aside)); }

void warn_of_unknown_keys(const fs::path& file) {
    const std::vector<Unknown> unknown = unknown_in(file);
    if (unknown.empty()) return;
    std::string keys;
    for (const Unknown& each : unknown) keys += (keys.empty() ? "" : ", ") + json::quoted(each.key);
    const std::string cause =
        fmt::format("unknown {} ignored: {}", unknown.size() == 1 ? "key" : "keys", shortened(keys));
    log(LogLevel::warning, file_error(file, 0, cause).message);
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
    const fs::path folder = user_config_folder();
    return folder.empty() ? folder : folder / utf8_path(program) / "settings.json";
}

Settings load_settings(const fs::path& file, const Settings& defaults) {
    std::error_code ignored;
    const fs::file_status status = fs::status(file, ignored);
    if (!fs::exists(status)) return defaults;

    // Reading a pipe could wait for ever.
    const bool is_plain = fs::is_regular_file(status);
    const auto [settings, is_newer] =
        is_plain ? read(file, defaults) : Reading{fail(file_error(file, 0, "this is not a plain file"))};
    if (settings) {
        warn_of_unknown_keys(file);
        return *settings;
    }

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
    std::vector<Unknown> unknown;
    if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
        if (const auto old = read(file, {}).settings) {
            unknown = unknown_in(file);
        } else {
            const auto aside = keep_aside(file);
            if (!aside) return fail(aside.error());
            log(LogLevel::warning, old.error().message + "; " + kept_as(*aside));
        }
    }
    return replace_file(file, to_text(settings, unknown));
}

}  // namespace vergence
