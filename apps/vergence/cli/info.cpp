#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/trigonometric.hpp>
#include <nlohmann/json.hpp>

#include <vergence/vulkan.hpp>

#include "cli/output.hpp"
#include "cli/setup.hpp"
#include "cli/verbs.hpp"

namespace cli {
namespace {

using namespace vergence;
using Json = nlohmann::ordered_json;

constexpr const char* title = "vergence info";

/// Runtimes tell of eyes and controllers only once frames run, which takes them a moment.
constexpr int settling_frames = 5;
constexpr int most_frames = 100;

/// One that takes the focus from no program, if the runtime has such a kind. On OpenVR that is one without graphics.
/// On OpenXR only an overlay will do, which needs a GPU.
Result<Session> open_quiet_session(const RuntimeInfo& runtime) {
    SessionOptions wanted{.name = title, .runtime = runtime.kind};
    if (runtime.kind != RuntimeKind::openxr) return Session::open(wanted);
    if (!runtime.capabilities.over_other_programs)
        return fail(ErrorCode::missing_interface,
                    "this runtime tells them only to a program that takes over the headset");
    return vulkan::Device::create({.name = title, .runtime = runtime.kind}).and_then([&](const vulkan::Device& device) {
        wanted.graphics = device.graphics();
        wanted.overlay_only = true;
        return Session::open(wanted);
    });
}

double rounded(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

Json list(std::initializer_list<float> values) {
    Json result = Json::array();
    for (const float value : values) result.push_back(rounded(value));
    return result;
}

Json describe_headset(const RuntimeInfo& info) {
    Json headset = Json::object();
    if (info.model) headset["model"] = *info.model;
    if (info.serial) headset["serial"] = *info.serial;
    if (info.tracking_system) headset["tracking_system"] = *info.tracking_system;
    if (info.display_size) headset["display_size"] = {info.display_size->width, info.display_size->height};
    if (info.refresh_hz) headset["refresh_hz"] = std::round(*info.refresh_hz * 1000.0) / 1000.0;
    for (const float rate : info.refresh_rates) headset["refresh_rates"].push_back(std::round(rate * 1000.0) / 1000.0);
    if (info.vsync_to_photons) headset["vsync_to_photons_s"] = rounded(Seconds(*info.vsync_to_photons).count());
    headset["eye_size"] = {info.recommended_eye_size.width, info.recommended_eye_size.height};
    if (!info.eyes) return headset;

    const FieldOfView field = field_of_view(*info.eyes);
    const auto degrees = [](float radians) { return std::round(glm::degrees(radians) * 100.0) / 100.0; };
    headset["field_of_view_deg"] = {{"horizontal", degrees(field.horizontal)},
                                    {"vertical", degrees(field.vertical)},
                                    {"overlap", degrees(field.overlap)}};
    for (const Eye eye : both_eyes) {
        const auto& [pose, frustum] = (*info.eyes)[eye];
        const glm::quat& turn = pose.orientation;
        headset["eyes"].push_back({{"tangents", list({frustum.left, frustum.right, frustum.bottom, frustum.top})},
                                   {"position", list({pose.position.x, pose.position.y, pose.position.z})},
                                   {"orientation", list({turn.x, turn.y, turn.z, turn.w})}});
    }
    return headset;
}

Json describe(const RuntimeInfo& info) {
    const Capabilities& can = info.capabilities;
    return {{"available", true},
            {"runtime",
             {{"kind", name(info.kind)},
              {"name", info.name},
              {"version", info.version},
              {"api_version", info.api_version}}},
            {"headset", describe_headset(info)},
            {"capabilities",
             {{"hidden_area", can.hidden_area},
              {"depth_submission", can.depth_submission},
              {"without_graphics", can.without_graphics},
              {"curved_layers", can.curved_layers},
              {"over_other_programs", can.over_other_programs},
              {"dashboard", can.dashboard},
              {"passthrough", can.passthrough},
              {"eye_gaze", can.eye_gaze},
              {"user_presence", can.user_presence},
              {"refresh_rate_choice", can.refresh_rate_choice},
              {"palm_pose", can.palm_pose},
              {"joint_source", can.joint_source},
              {"grip_force", can.grip_force},
              {"steam_frame_controller", can.steam_frame_controller},
              {"runtime_messages", can.runtime_messages},
              {"max_layers", can.max_layers},
              {"max_target_size", {can.max_target_size.width, can.max_target_size.height}}}}};
}

Json describe(Session& session) {
    std::vector<Device> devices;
    for (int count = 0; count < settling_frames || (count < most_frames && !session.info().eyes); ++count) {
        if (const auto frame = session.next_frame()) devices.assign(frame->devices().begin(), frame->devices().end());
    }
    Json report = describe(session.info());
    report["room"]["floor_known"] = session.floor_height().has_value();
    report["devices"] = Json::array();
    for (const glm::vec3 corner : session.play_area())
        report["room"]["play_area"].push_back(list({corner.x, corner.z}));
    for (const Device& device : devices) {
        if (!device.connected) continue;
        report["devices"].push_back({{"id", device.id},
                                     {"class", name(device.kind)},
                                     {"role", name(device.role)},
                                     {"tracked", device.tracked},
                                     {"status", name(device.status)}});
        if (!device.model.empty()) report["devices"].back()["model"] = device.model;
        if (!device.serial.empty()) report["devices"].back()["serial"] = device.serial;
    }
    return report;
}

Json make_report(const Options& options) {
    if (options.runtime == RuntimeKind::simulator) {
        Session session = must(Session::open({.name = title, .simulator = make_simulator(options)}));
        return describe(session);
    }
    const RuntimeInfo runtime = must(describe_runtime(options.runtime));
    auto session = open_quiet_session(runtime);
    if (session) return describe(*session);
    tell("leaving out the eyes, the room and the devices: " + session.error().message);
    return describe(runtime);
}

std::string to_text(const Json& value, int indent = -1) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// A value on one line, for people.
std::string in_words(const Json& value) {
    if (value.is_string()) return value.get<std::string>();
    if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
    if (value.is_number()) return fmt::format("{:.5g}", value.get<double>());
    std::string words;
    for (const auto& [key, part] : value.items()) {
        const std::string said = part.is_array() ? '(' + in_words(part) + ')' : in_words(part);
        words.append(words.empty() ? "" : ", ").append(value.is_object() ? key + ' ' : "").append(said);
    }
    return words;
}

std::string as_table(const Json& report) {
    std::string table;
    const auto row = [&](std::string label, const Json& value) {
        std::ranges::replace(label, '_', ' ');
        table += fmt::format("  {:<24}{}\n", label, in_words(value));
    };
    for (const auto& [section, content] : report.items()) {
        if (!content.is_structured()) continue;
        table += section + '\n';
        for (const auto& [key, value] : content.items()) {
            if (key == "eyes") {
                for (const auto& [part, left] : value[0].items()) {
                    row("left " + part, left);
                    row("right " + part, value[1][part]);
                }
            } else {
                row(content.is_array() ? value["role"].get<std::string>() : key, value);
            }
        }
    }
    return table;
}

}  // namespace

Status info(const Options& options) {
    Json report;
    try {
        report = make_report(options);
    } catch (const Failure& failure) {
        report = {{"available", false}, {"error", name(failure.code)}, {"message", failure.what()}};
        if (options.json) must(write_output(to_text(report, 2) + '\n'));
        throw;
    }
    must(write_output(options.json ? to_text(report, 2) + '\n' : as_table(report)));
    return Status::done;
}

}  // namespace cli
