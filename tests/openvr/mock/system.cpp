#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <tuple>

#include <glm/ext/matrix_transform.hpp>
#include <vulkan/vulkan_core.h>

#include "openvr/mock/client_core.hpp"
#include "openvr/mock/direct3d.hpp"
#include "openvr/mock/parts.hpp"
#include "openvr/mock/tables.hpp"

// The runtime's entry point, and its system and chaperone.
namespace steamvr {
namespace {

using namespace vr;

glm::mat4 at(glm::vec3 position) { return glm::translate(glm::mat4(1.0F), position); }

HmdMatrix34_t to_rows(const glm::mat4& matrix) {
    HmdMatrix34_t rows{};
    const glm::mat4 turned = glm::transpose(matrix);
    std::memcpy(&rows, &turned, sizeof rows);
    return rows;
}

template <class Value>
const Value* property(TrackedDeviceIndex_t index, ETrackedDeviceProperty which,
                      std::map<ETrackedDeviceProperty, Value> Device::* values, ETrackedPropertyError& error) {
    const Device& device = world().devices.at(index);
    const auto found = (device.*values).find(which);
    error = found != (device.*values).end() ? TrackedProp_Success : TrackedProp_ValueNotProvidedByDevice;
    if (!device.knows_properties) error = TrackedProp_NotYetAvailable;
    if (device.kind == TrackedDeviceClass_Invalid) error = TrackedProp_InvalidDevice;
    if (connection().severed) error = TrackedProp_CouldNotContactServer;
    return error == TrackedProp_Success ? &found->second : nullptr;
}

struct System final : RefusingIVRSystem {
    void GetRecommendedRenderTargetSize(uint32_t* width, uint32_t* height) override {
        *width = world().eye_size.width;
        *height = world().eye_size.height;
    }

    /// As SteamVR's, its "top" is the lower edge.
    void GetProjectionRaw(EVREye eye, float* left, float* right, float* top, float* bottom) override {
        std::tie(*left, *right, *top, *bottom) = std::tuple_cat(world().eyes.at(eye).tangents);
    }

    HmdMatrix34_t GetEyeToHeadTransform(EVREye eye) override { return to_rows(world().eyes.at(eye).pose); }

    HiddenAreaMesh_t GetHiddenAreaMesh(EVREye eye, EHiddenAreaMeshType type) override {
        require(type == k_eHiddenAreaMesh_Standard, "the hidden area is the standard mesh");
        const auto& mask = world().eyes.at(eye).mask;
        return {mask.empty() ? nullptr : mask.data(), static_cast<uint32_t>(mask.size() / 3)};
    }

    /// Always 3 ms before the next, as after a running start.
    bool GetTimeSinceLastVsync(float* seconds, uint64_t* count) override {
        *seconds = 1.0F / world().devices[0].numbers.at(Prop_DisplayFrequency_Float) - 0.003F;
        *count = 0;
        return true;
    }

    void GetOutputDevice(uint64_t* device, ETextureType type, VkInstance_T* instance) override {
        if (type == TextureType_DirectX || type == TextureType_DirectX12) {
            *device = world().adapter ? *world().adapter : default_adapter();
            return;
        }
        require(type == TextureType_Vulkan && instance != nullptr, "GetOutputDevice needs the Vulkan instance");
        uint32_t count = 0;
        vkEnumeratePhysicalDevices(instance, &count, nullptr);
        std::vector<VkPhysicalDevice> gpus(count);
        vkEnumeratePhysicalDevices(instance, &count, gpus.data());
        *device = reinterpret_cast<std::uintptr_t>(gpus.at(0));
    }

    void GetDeviceToAbsoluteTrackingPose(ETrackingUniverseOrigin origin, float seconds, TrackedDevicePose_t* poses,
                                         uint32_t count) override {
        if (origin != TrackingUniverseStanding) refuse("another universe than the standing one");
        give_poses(poses, count, seconds);
    }

    HmdMatrix34_t GetSeatedZeroPoseToStandingAbsoluteTrackingPose() override { return to_rows(world().seat); }

    EDeviceActivityLevel GetTrackedDeviceActivityLevel(TrackedDeviceIndex_t /*index*/) override {
        if (world().asleep) return k_EDeviceActivityLevel_Standby;
        return world().worn ? k_EDeviceActivityLevel_UserInteraction : k_EDeviceActivityLevel_UserInteraction_Timeout;
    }

    TrackedDeviceIndex_t GetTrackedDeviceIndexForControllerRole(ETrackedControllerRole role) override {
        const TrackedDeviceIndex_t index = world().hands.at(role - TrackedControllerRole_LeftHand);
        return world().devices.at(index).connected ? index : k_unTrackedDeviceIndexInvalid;
    }

    ETrackedDeviceClass GetTrackedDeviceClass(TrackedDeviceIndex_t index) override {
        return world().devices.at(index).kind;
    }

    bool GetBoolTrackedDeviceProperty(TrackedDeviceIndex_t index, ETrackedDeviceProperty which,
                                      ETrackedPropertyError* /*error*/) override {
        if (index != k_unTrackedDeviceIndex_Hmd || which != Prop_ContainsProximitySensor_Bool) refuse("that property");
        return world().has_proximity_sensor;
    }

    float GetFloatTrackedDeviceProperty(TrackedDeviceIndex_t index, ETrackedDeviceProperty which,
                                        ETrackedPropertyError* error) override {
        const float* const value = property(index, which, &Device::numbers, *error);
        return value != nullptr ? *value : 0.0F;
    }

    uint32_t GetStringTrackedDeviceProperty(TrackedDeviceIndex_t index, ETrackedDeviceProperty which, char* buffer,
                                            uint32_t size, ETrackedPropertyError* error) override {
        const std::string* const value = property(index, which, &Device::texts, *error);
        const uint32_t needed = value != nullptr ? give_text(*value, buffer, size) : 0;
        if (needed > size) *error = TrackedProp_BufferTooSmall;
        return needed;
    }

    bool PollNextEvent(VREvent_t* event, uint32_t size) override {
        require(size == sizeof *event, "PollNextEvent is told the event's size");
        connection().has_polled = true;
        auto& events = connection().events;
        if (events.empty()) return false;
        *event = events.front();
        events.pop_front();
        return true;
    }

    bool IsInputAvailable() override { return !world().dashboard_open; }
    void AcknowledgeQuit_Exiting() override {
        lacked_by_xrizer(__func__);
        ++world().quits_acknowledged;
    }
    const char* GetRuntimeVersion() override { return "1.23.7"; }
};

struct Chaperone final : RefusingIVRChaperone {
    ChaperoneCalibrationState GetCalibrationState() override { return world().calibration; }

    bool GetPlayAreaSize(float* x, float* z) override {
        *x = world().play_area.value_or(glm::vec2(9.0F)).x;
        *z = world().play_area.value_or(glm::vec2(9.0F)).y;
        return world().play_area.has_value();
    }
};

struct Core final : ClientCore {  // NOLINT(cppcoreguidelines-virtual-class-destructor)
    EVRInitError init(EVRApplicationType type, const char* /*reserved*/) override {
        const auto locked = lock();
        World& steam = world();
        require(!steam.connection, "VR_Init comes once before each VR_Shutdown");
        steam.inits.push_back(type);
        if (steam.quirks.is_xrizer && type == VRApplication_Overlay) return VRInitError_Init_InvalidApplicationType;
        if (steam.quirks.is_xrizer && !steam.running) return VRInitError_Init_VRServiceStartupFailed;
        if (!steam.running) {
            if (type == VRApplication_Background) return VRInitError_Init_NoServerForBackgroundApp;
            ++steam.starts;
            if (!steam.can_be_started) return VRInitError_IPC_ConnectFailed;
            steam.running = true;
        }
        if (!steam.headset_present) return VRInitError_Init_HmdNotFound;
        if (steam.init_error == VRInitError_None) steam.connection = Connection{type};
        return steam.init_error;
    }

    void clean_up() override {
        const auto locked = lock();
        reset_compositor();
        reset_input();
        world().connection.reset();
    }

    EVRInitError check_interface(const char* version) override {
        return find(version) != nullptr ? VRInitError_None : VRInitError_Init_InterfaceNotFound;
    }

    /// It gives out no C++ object, since a call of a method that returns a struct would work here, but crash against
    /// the real one in a program that MinGW built.
    void* get_interface(const char* name, EVRInitError* error) override {
        constexpr std::string_view prefix = "FnTable:";
        if (!std::string_view(name).starts_with(prefix)) refuse("an interface as a C++ object");
        const char* const version = name + prefix.size();
        const auto locked = lock();
        const bool is_background = connection().type == VRApplication_Background;
        *error = check_interface(version);
        if (std::string_view(version) == IVRCompositor_Version) {
            ++world().compositor_requests;
            if (is_background && world().quirks.no_compositor_in_background) {
                *error = VRInitError_IPC_CompositorConnectFailed;
                return nullptr;
            }
        }
        return find(version);
    }

    bool is_headset_present() override { return world().headset_present || world().quirks.is_xrizer; }
    const char* describe_error(EVRInitError /*error*/) override { return "an error of the mock's"; }
    const char* name_error(EVRInitError /*error*/) override { return "VRInitError"; }

    void* find(const std::string& version) {
        const std::map<std::string, void*> interfaces{
            {IVRSystem_Version, table_of<METHODS_OF_IVRSystem>(&system)},
            {IVRChaperone_Version, table_of<METHODS_OF_IVRChaperone>(&chaperone)},
            {IVROverlay_Version, table_of<METHODS_OF_IVROverlay>(overlays())},
            {IVRInput_Version, table_of<METHODS_OF_IVRInput>(input())},
            {IVRCompositor_Version, table_of<METHODS_OF_IVRCompositor>(compositor())}};
        return interfaces.contains(version) && !world().lacks.contains(version) ? interfaces.at(version) : nullptr;
    }

    System system;
    Chaperone chaperone;
};

}  // namespace

World::World() : seat(at({0, 1.6F, 0})) {
    devices[0] = {.kind = TrackedDeviceClass_HMD,
                  .connected = true,
                  .pose = seat,
                  .texts = {{Prop_ModelNumber_String, "Mock"}},
                  .numbers = {{Prop_DisplayFrequency_Float, 120.0F}}};
    for (const int hand : {0, 1}) {
        devices.at(hands.at(hand)) = {.kind = TrackedDeviceClass_Controller,
                                      .connected = true,
                                      .pose = at({hand == 0 ? -0.2F : 0.2F, 1.3F, -0.5F}),
                                      .texts = {{Prop_ControllerType_String, "knuckles"}}};
    }
    // Lopsided both ways, so that no mix-up of sides can cancel out.
    eyes[0].tangents = {-1.3F, 1.15F, -1.35F, 1.2F};
    eyes[1].tangents = {-1.15F, 1.3F, -1.35F, 1.2F};
    set_eye_distance(0.063F);
    for (Eye& eye : eyes) {
        for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)}) {
            const glm::vec2 inner = glm::mix(corner, glm::vec2(0.5F), corner.y == 0 ? 0.3F : 0.1F);
            eye.mask.insert(eye.mask.end(), {{{corner.x, corner.y}}, {{inner.x, corner.y}}, {{corner.x, inner.y}}});
        }
    }
}

void World::set_eye_distance(float metres) {
    eyes[0].pose = glm::rotate(at({-metres / 2, 0, 0}), 0.03F, {0, 1, 0});
    eyes[1].pose = glm::rotate(at({metres / 2, 0, 0}), -0.03F, {0, 1, 0});
}

void World::tell(EVREventType type, TrackedDeviceIndex_t device) {
    if (connection) connection->events.push_back({static_cast<uint32_t>(type), device});
}

void World::kill() {
    const auto locked = lock();
    running = false;
    manifest_on_record.clear();
    manifests_refused = 0;
    if (!connection) return;
    connection->severed = true;
    if (quirks.dies_silently) return;
    tell(VREvent_Quit);
    connection->events.back().data.process = {.bForced = true, .bConnectionLost = true};
}

World& world() {
    static World one;
    return one;
}

std::unique_lock<std::recursive_mutex> lock() {
    static std::recursive_mutex mutex;
    return std::unique_lock(mutex);
}

bool goes_unanswered(std::string_view call) {
    const auto found = world().failures.find(call);
    return connection().severed || (found != world().failures.end() && found->second-- > 0);
}

void lacked_by_xrizer(const char* function) {
    require(!world().quirks.is_xrizer, std::string("xrizer lacks ") + function);
}

void refuse(const char* function) {
    std::fprintf(stderr, "the SteamVR mock does not act out %s\n", function);
    std::abort();
}

bool require(bool holds, std::string_view rule) {
    if (!holds) std::fprintf(stderr, "OpenVR's rule is broken: %s\n", world().broken_rules.emplace_back(rule).c_str());
    return holds;
}

Connection& connection() {
    if (!world().connection) refuse("a call outside VR_Init and VR_Shutdown");
    return *world().connection;
}

uint32_t give_text(const std::string& text, char* buffer, uint32_t size) {
    require(buffer != nullptr || size == 0, "a null buffer has no size");
    std::fill_n(buffer, size, '?');
    if (text.size() < size) std::copy_n(text.c_str(), text.size() + 1, buffer);
    return static_cast<uint32_t>(text.size() + 1);
}

TrackedDevicePose_t pose_of(const Device& device, glm::vec3 offset, float seconds_ahead) {
    const auto vector = [](glm::vec3 v) { return HmdVector3_t{{v.x, v.y, v.z}}; };
    return {to_rows(at(device.velocity * seconds_ahead) * device.pose * at(offset)),
            vector(device.velocity),
            vector(device.angular_velocity),
            device.result,
            device.connected && device.pose_is_valid,
            device.connected};
}

void give_poses(TrackedDevicePose_t* poses, uint32_t count, float seconds_ahead) {
    const auto locked = lock();
    connection();
    if (!require(count <= k_unMaxTrackedDeviceCount, "there are at most 64 poses")) return;
    for (uint32_t i = 0; i < count; ++i) {
        const Device& device = world().devices.at(i);
        poses[i] = pose_of(device, {0, 0, device.kind == TrackedDeviceClass_Controller ? -0.1F : 0.0F}, seconds_ahead);
    }
}

}  // namespace steamvr

void* VRClientCoreFactory(const char* version, int* error) {
    static steamvr::Core core;
    const bool is_known = std::string_view(version) == "IVRClientCore_003";
    *error = is_known ? vr::VRInitError_None : vr::VRInitError_Init_InterfaceNotFound;
    return is_known ? static_cast<steamvr::ClientCore*>(&core) : nullptr;
}
