#include "runtime/openvr/manifest.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <vergence/log.hpp>

#include "base/text_file.hpp"
#include "base/try.hpp"
#include "platform/atomic_file.hpp"
#include "platform/temporary_folder.hpp"
#include "platform/user_folders.hpp"

namespace vergence::detail::openvr {
namespace {

using namespace profile_table;
using Json = nlohmann::json;

/// A make that SteamVR knows, and its names for the parts that it does not name alike on all of them.
struct Make {
    std::string_view controller_type;
    std::string_view profile;
    std::string_view thumbstick = "joystick";
    std::string_view menu = "application_menu";
};

constexpr auto makes = std::to_array<Make>({
    {"knuckles", "valve/index_controller", "thumbstick"},
    {"vive_controller", "htc/vive_controller"},
    {"vive_cosmos_controller", "htc/vive_cosmos_controller"},
    {"vive_focus3_controller", "htc/vive_focus3_controller"},
    {"oculus_touch", "oculus/touch_controller", "joystick", "system"},
    {"holographic_controller", "microsoft/motion_controller"},
    {"hpmotioncontroller", "hp/mixed_reality_controller"},
});

/// A pose's action, and where it is on the controller. Few drivers have OpenXR's two, so the nearest others stand by.
struct PosePoint {
    Signal signal;
    std::string_view action;
    std::string_view component;
    bool may_be_origin = false;
};

constexpr auto pose_points = std::to_array<PosePoint>({{Signal::grip_pose, "grip_pose", "openxr_grip"},
                                                       {Signal::grip_pose, "palm_pose", "grip", true},
                                                       {Signal::grip_pose, "handle_pose", "handgrip"},
                                                       {Signal::aim_pose, "aim_pose", "openxr_aim"},
                                                       {Signal::aim_pose, "tip_pose", "tip"},
                                                       {Signal::aim_pose, "pointer_pose", "aim"}});

std::string input_action(std::string_view name) { return fmt::format("{}/in/{}", action_set, name); }
Action haptic_action() { return {.signal = Signal::haptic, .name = fmt::format("{}/out/haptic", action_set)}; }

const Row& row_of(const Make& make) { return *std::ranges::find(rows(), make.profile, &Row::path); }

/// One action's place in a SteamVR binding.
struct Source {
    Action action;
    std::string path;
    std::string_view mode;
    std::string_view slot;
};

std::string_view steam_name(const Make& make, std::string_view part) {
    if (part == "squeeze") return "grip";
    if (part == "thumbstick") return make.thumbstick;
    return part == "menu" ? make.menu : part;
}

std::string_view mode_of(const Layout& layout, Control control) {
    if (contains(pad_controls, control)) return contains(layout.sticks, control) ? "joystick" : "trackpad";
    return contains(analog_controls & ~layout.switches, control) ? "trigger" : "button";
}

std::vector<Source> sources_of(const Make& make, Hand side) {
    const Row& row = row_of(make);
    const Layout& layout = profile_of(row).layouts[side];
    std::vector<Source> sources;
    for (const Binding& binding : bindings(row, side)) {
        if (binding.signal >= Signal::grip_pose || binding.reserved) continue;
        std::string_view part = std::string_view(binding.component).substr(std::string_view("/input/").size());
        part = part.substr(0, part.find('/'));

        // SteamVR makes no number of a switch.
        const bool is_switch = binding.signal == Signal::travel && contains(layout.switches, binding.control);
        const Signal signal = is_switch ? Signal::press : binding.signal;
        static constexpr std::array suffixes{"", "", "_press", "_force", "_touch"};
        static constexpr std::array slots{"pull", "position", "click", "force", "touch"};
        const auto index = static_cast<std::size_t>(signal);
        sources.push_back({{signal, binding.control, input_action(name(binding.control)) + suffixes.at(index)},
                           fmt::format("/user/hand/{}/input/{}", name(side), steam_name(make, part)),
                           signal == Signal::force ? "force_sensor" : mode_of(layout, binding.control),
                           slots.at(index)});
    }
    return sources;
}

Json default_bindings(const Make& make) {
    Json set{{"sources", Json::array()}};
    Json& listed = set["sources"];
    for (const Hand side : both_hands) {
        for (const Source& source : sources_of(make, side)) {
            const auto found = std::find_if(listed.begin(), listed.end(), [&](const Json& other) {
                return other["path"] == source.path && other["mode"] == std::string(source.mode);
            });
            Json& entry = found != listed.end()
                              ? *found
                              : listed.emplace_back(Json{{"path", source.path}, {"mode", source.mode}});
            entry["inputs"][std::string(source.slot)]["output"] = source.action.name;
        }
        for (const PosePoint& point : pose_points) {
            set["poses"].push_back({{"path", fmt::format("/user/hand/{}/pose/{}", name(side), point.component)},
                                    {"output", input_action(point.action)}});
        }
        if (const std::string_view motor = row_of(make).parts.motor[side]; !motor.empty()) {
            set["haptics"].push_back({{"path", fmt::format("/user/hand/{}/output/{}", name(side), motor)},
                                      {"output", haptic_action().name}});
        }
    }
    return {{"action_manifest_version", 0},
            {"controller_type", make.controller_type},
            {"name", fmt::format("Default bindings for {}", row_of(make).name)},
            {"bindings", {{action_set, set}}}};
}

const char* type_of(Signal signal) {
    switch (signal) {
    case Signal::travel:
    case Signal::force: return "vector1";
    case Signal::position: return "vector2";
    case Signal::press:
    case Signal::touch: return "boolean";
    case Signal::grip_pose:
    case Signal::palm_pose:
    case Signal::aim_pose: return "pose";
    case Signal::haptic: break;
    }
    return "vibration";
}

/// Texts by file name.
using Files = std::map<std::string, std::string>;

constexpr const char* manifest_name = "actions.json";

Files make_files() {
    Files files;
    Json manifest{{"action_sets", Json::array({{{"name", action_set}, {"usage", "leftright"}}})}};
    Json labels{{"language_tag", "en_US"}, {action_set, "Controllers"}};
    for (const Action& action : all_actions()) {
        // No make has them all, and SteamVR nags about any other kind that is left unbound.
        manifest["actions"].push_back(
            {{"name", action.name}, {"type", type_of(action.signal)}, {"requirement", "optional"}});
        std::string label = action.name.substr(action.name.rfind('/') + 1);
        std::ranges::replace(label, '_', ' ');
        labels[action.name] = label;
    }
    manifest["localization"].push_back(labels);
    for (const Make& make : makes) {
        const std::string file = fmt::format("bindings_{}.json", make.controller_type);
        files[file] = default_bindings(make).dump(2);
        manifest["default_bindings"].push_back({{"controller_type", make.controller_type}, {"binding_url", file}});
    }
    files[manifest_name] = manifest.dump(2);
    return files;
}

/// Files that are right are left alone, since SteamVR may be reading them for another program.
Result<std::filesystem::path> install(const Files& files, const std::filesystem::path& folder) {
    for (const auto& [name, text] : files) {
        if (read_text(folder / name, text.size() + 1).value_or("") != text)
            VERGENCE_TRY(replace_file(folder / name, text));
    }
    return folder / manifest_name;
}

}  // namespace

std::vector<Action> all_actions() {
    std::vector<Action> actions;
    for (const Make& make : makes) {
        for (const Hand side : both_hands) {
            for (Source& source : sources_of(make, side)) {
                if (std::ranges::count(actions, source.action.name, &Action::name) == 0)
                    actions.push_back(std::move(source.action));
            }
        }
    }
    for (const PosePoint& point : pose_points)
        actions.push_back(
            {.signal = point.signal, .name = input_action(point.action), .may_be_origin = point.may_be_origin});
    actions.push_back(haptic_action());
    return actions;
}

const Profile& profile_for(std::string_view controller_type) {
    const auto make = std::ranges::find(makes, controller_type, &Make::controller_type);
    return *find_profile(make != makes.end() ? make->profile : "khr/generic_controller");
}

Result<std::filesystem::path> install_manifest() {
    static const Files files = make_files();
    if (const std::filesystem::path state = user_state_folder(); !state.empty()) {
        // Named after what is in it, so that programs built with different versions do not write over each other.
        std::string all;
        for (const auto& file : files) all += file.second;
        auto installed = install(files, state / "vergence" / fmt::format("openvr-{:x}", std::hash<std::string>{}(all)));
        if (installed) return installed;
        log(LogLevel::warning, installed.error().message + "; SteamVR's bindings go in a temporary folder");
    }
    static const auto temporary = make_temporary_folder();
    return temporary.and_then([](const auto& folder) { return install(files, *folder); });
}

}  // namespace vergence::detail::openvr
