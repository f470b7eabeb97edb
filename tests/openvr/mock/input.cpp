#include <algorithm>
#include <filesystem>
#include <fstream>

#include <nlohmann/json.hpp>

#include "openvr/mock/parts.hpp"

// Actions, which reach a controller only through the program's own manifest and binding files.
namespace steamvr {
namespace {

using namespace vr;
using Json = nlohmann::json;
using Words = std::set<std::string>;

/// The type of action that each slot of each mode feeds.
const std::map<std::string, std::string> slot_types{
    {"trigger/pull", "vector1"},      {"trigger/touch", "boolean"},  {"trigger/click", "boolean"},
    {"button/click", "boolean"},      {"button/touch", "boolean"},   {"force_sensor/force", "vector1"},
    {"joystick/position", "vector2"}, {"joystick/click", "boolean"}, {"joystick/touch", "boolean"},
    {"trackpad/position", "vector2"}, {"trackpad/click", "boolean"}, {"trackpad/touch", "boolean"}};

/// The parts that a program may bind.
const std::map<std::string, Words> parts_of_makes{
    {"knuckles", {"trigger", "grip", "thumbstick", "trackpad", "a", "b"}},
    {"vive_controller", {"trigger", "grip", "trackpad", "application_menu"}},
    {"oculus_touch", {"trigger", "grip", "joystick", "a", "b", "x", "y", "system"}},
    {"holographic_controller", {"trigger", "grip", "joystick", "trackpad", "application_menu"}}};

const std::array<std::string, 2> hand_paths{"/user/hand/left", "/user/hand/right"};

struct Actions {
    std::vector<std::string> names{""};  ///< A handle is a place in this.
    std::map<std::string, std::string> types;
    std::map<std::array<std::string, 3>, std::string> bound;  ///< From make, hand and action, to part and slot.
    std::optional<std::array<Device, 2>> hands;               ///< As of the last update.
} actions;

Json read_json(const std::filesystem::path& file) {
    require(file.is_absolute(), "the manifest's path is a full one");
    return Json::parse(std::ifstream(file));
}

/// `path` is as in "/user/hand/left/input/trigger".
void add_binding(const std::string& make, const std::filesystem::path& path, const std::string& slot,
                 const std::string& type, const std::string& action) {
    const std::string hand = path.parent_path().parent_path().string();
    const std::string part = path.filename().string();
    require(std::ranges::count(hand_paths, hand) == 1, "a binding is for a hand");
    require(actions.types.contains(action) && actions.types[action] == type, "a binding feeds an action of its type");
    require(slot.empty() || !parts_of_makes.contains(make) || parts_of_makes.at(make).contains(part),
            "a binding is to a part that the controller has");
    actions.bound[{make, hand, action}] = slot.empty() ? part : part + '/' + slot;
}

void load_bindings(const std::string& make, const Json& file) {
    require(file.at("controller_type") == make, "a binding file is for the make that the manifest says");
    for (const auto& [name, set] : file.at("bindings").items()) {
        require(actions.types.contains(name), "bindings are for a set in the manifest");
        for (const Json& source : set.at("sources")) {
            for (const auto& [slot, input] : source.at("inputs").items()) {
                add_binding(make, source.at("path").get<std::string>(), slot,
                            slot_types.at(source.at("mode").get<std::string>() + '/' + slot), input.at("output"));
            }
        }
        for (const auto& [list, type] : {std::pair("poses", "pose"), std::pair("haptics", "vibration")}) {
            for (const Json& entry : set.at(list))
                add_binding(make, entry.at("path").get<std::string>(), "", type, entry.at("output"));
        }
    }
}

struct Input final : RefusingIVRInput {
    struct Reading {
        EVRInputError error = VRInputError_None;
        const Device* device = nullptr;  ///< Null while the action is inactive.
        glm::vec2 value{0.0F};
        std::string part;
    };

    static Reading read(VRActionHandle_t action, const Words& types, VRInputValueHandle_t hand_handle) {
        const auto locked = lock();
        const std::string& name = actions.names.at(action);
        const std::string& hand = actions.names.at(hand_handle);
        if (!require(types.contains(actions.types.at(name)), "an action is used as its type"))
            return {VRInputError_WrongType};
        if (connection().severed && !world().quirks.dies_silently) return {VRInputError_IPCError};
        if (!actions.hands) return {VRInputError_NoActiveActionSet};

        Device& device = actions.hands->at(std::ranges::find(hand_paths, hand) - hand_paths.begin());
        const auto found = actions.bound.find({device.texts[Prop_ControllerType_String], hand, name});
        if (!device.connected || found == actions.bound.end()) return {};
        if (types.contains("pose") && !world().pose_points.contains(found->second)) return {};
        return {VRInputError_None, &device, device.inputs.try_emplace(found->second, 0.0F).first->second,
                found->second};
    }

    static EVRInputError handle_for(const char* name, bool is_known, uint64_t* handle) {
        require(is_known, "a handle is for a name that exists");
        *handle = actions.names.size();
        actions.names.emplace_back(name);
        return VRInputError_None;
    }

    EVRInputError SetActionManifestPath(const char* path) override {
        require(!connection().has_polled, "the manifest comes before the first event or update");
        const auto locked = lock();
        World& steam = world();
        if (steam.manifests_refused < steam.quirks.manifest_refusals) {
            ++steam.manifests_refused;
            return VRInputError_IPCError;
        }
        connection().manifest = path;
        if (steam.manifest_on_record.empty()) steam.manifest_on_record = path;
        load_manifest(std::u8string(steam.manifest_on_record.begin(), steam.manifest_on_record.end()));
        return steam.manifest_on_record == path ? VRInputError_None : VRInputError_MismatchedActionManifest;
    }

    static void load_manifest(const std::filesystem::path& path) {
        const Json manifest = read_json(path);
        for (const Json& set : manifest.at("action_sets")) actions.types[set.at("name")] = "set";
        for (const Json& action : manifest.at("actions")) {
            const std::filesystem::path name = action.at("name").get<std::string>();
            require(name.string().size() < k_unMaxActionNameLength, "an action's name is short enough");
            require(actions.types.contains(name.parent_path().parent_path().string()) &&
                        name.parent_path().filename() == (action.at("type") == "vibration" ? "out" : "in"),
                    "an action is named after its set and its direction");
            require(actions.types.emplace(name.string(), action.at("type")).second, "an action is listed once");
        }
        for (const Json& entry : manifest.at("default_bindings")) {
            const std::string file = entry.at("binding_url");
            load_bindings(entry.at("controller_type"), read_json(path.parent_path() / file));
        }
    }

    EVRInputError GetActionSetHandle(const char* name, VRActionSetHandle_t* handle) override {
        return handle_for(name, actions.types.contains(name), handle);
    }
    EVRInputError GetActionHandle(const char* name, VRActionHandle_t* handle) override {
        return handle_for(name, actions.types.contains(name), handle);
    }
    EVRInputError GetInputSourceHandle(const char* path, VRInputValueHandle_t* handle) override {
        return handle_for(path, std::ranges::count(hand_paths, path) == 1, handle);
    }

    EVRInputError UpdateActionState(VRActiveActionSet_t* sets, uint32_t size, uint32_t count) override {
        const auto locked = lock();
        connection().has_polled = true;
        require(size == sizeof *sets && count == 1 && actions.types.at(actions.names.at(sets->ulActionSet)) == "set",
                "UpdateActionState is given a set, and its size");
        const World& steam = world();
        if (connection().severed && steam.quirks.dies_silently) return VRInputError_None;
        if (goes_unanswered(__func__)) return VRInputError_IPCError;
        const bool is_kept =
            steam.dashboard_open || (steam.another_has_the_scene && connection().type == VRApplication_Scene);
        actions.hands = {steam.devices.at(steam.hands[0]), steam.devices.at(steam.hands[1])};
        for (Device& hand : *actions.hands) hand.connected = hand.connected && !is_kept;
        return VRInputError_None;
    }

    EVRInputError GetDigitalActionData(VRActionHandle_t action, InputDigitalActionData_t* data, uint32_t size,
                                       VRInputValueHandle_t hand) override {
        require(size == sizeof *data, "digital data's size is told");
        const Reading reading = read(action, {"boolean"}, hand);
        *data = {.bActive = reading.device != nullptr, .bState = reading.value.x != 0.0F};
        return reading.error;
    }

    EVRInputError GetAnalogActionData(VRActionHandle_t action, InputAnalogActionData_t* data, uint32_t size,
                                      VRInputValueHandle_t hand) override {
        require(size == sizeof *data, "analog data's size is told");
        const Reading reading = read(action, {"vector1", "vector2"}, hand);
        *data = {.bActive = reading.device != nullptr, .x = reading.value.x, .y = reading.value.y};
        return reading.error;
    }

    EVRInputError GetPoseActionDataRelativeToNow(VRActionHandle_t action, ETrackingUniverseOrigin origin, float seconds,
                                                 InputPoseActionData_t* data, uint32_t size,
                                                 VRInputValueHandle_t hand) override {
        if (origin != TrackingUniverseStanding) refuse("another universe than the standing one");
        require(size == sizeof *data, "pose data's size is told");
        const Reading reading = read(action, {"pose"}, hand);
        *data = {.bActive = reading.device != nullptr};
        if (data->bActive) data->pose = pose_of(*reading.device, world().pose_points.at(reading.part), seconds);
        return reading.error;
    }

    EVRInputError GetPoseActionDataForNextFrame(VRActionHandle_t action, ETrackingUniverseOrigin origin,
                                                InputPoseActionData_t* data, uint32_t size,
                                                VRInputValueHandle_t hand) override {
        require(connection().type == VRApplication_Scene, "the next frame's poses are those of WaitGetPoses");
        return GetPoseActionDataRelativeToNow(action, origin, 0.0F, data, size, hand);
    }

    EVRInputError TriggerHapticVibrationAction(VRActionHandle_t action, float /*delay*/, float seconds, float frequency,
                                               float amplitude, VRInputValueHandle_t hand) override {
        const auto locked = lock();
        require(seconds > 0 && frequency > 0 && amplitude > 0, "an empty pulse silences the Index for good");
        const Reading reading = read(action, {"vibration"}, hand);
        if (reading.device == nullptr) return reading.error;
        World& steam = world();
        steam.pulses.push_back({steam.hands.at(reading.device - actions.hands->data()), seconds, frequency, amplitude});
        const auto now = std::chrono::steady_clock::now();
        steam.motors_end = (steam.quirks.queues_pulses ? std::max(steam.motors_end, now) : now) +
                           std::chrono::round<std::chrono::microseconds>(std::chrono::duration<float>(seconds));
        return reading.error;
    }
};

}  // namespace

IVRInput* input() {
    static Input one;
    return &one;
}

void reset_input() { actions = {}; }

}  // namespace steamvr
