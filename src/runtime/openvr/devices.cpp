#include "runtime/openvr/devices.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "runtime/idle_pace.hpp"
#include "runtime/openvr/client.hpp"
#include "runtime/openvr/manifest.hpp"
#include "runtime/openvr/tracking.hpp"

namespace vergence::detail::openvr {
namespace {

constexpr vr::TrackedDeviceIndex_t headset = vr::k_unTrackedDeviceIndex_Hmd;

/// A copy that lasts as long as the program, so that a `Device` is plain data.
std::string_view kept(const std::optional<std::string>& text) {
    static std::mutex mutex;
    static std::set<std::string> texts;
    const std::scoped_lock lock(mutex);
    return text ? *texts.insert(*text).first : std::string_view();
}

std::optional<DeviceClass> class_of(vr::ETrackedDeviceClass kind) {
    switch (kind) {
    case vr::TrackedDeviceClass_HMD: return DeviceClass::headset;
    case vr::TrackedDeviceClass_Controller: return DeviceClass::controller;
    case vr::TrackedDeviceClass_GenericTracker: return DeviceClass::tracker;
    case vr::TrackedDeviceClass_TrackingReference: return DeviceClass::base_station;
    default: return std::nullopt;
    }
}

/// The role that the user gave a tracker ends its controller type: "vive_tracker_left_foot".
Role tracker_role(std::string_view controller_type) {
    if (controller_type.ends_with("_handed")) return Role::handheld_object;
    for (auto index = static_cast<std::size_t>(Role::handheld_object); index < role_count; ++index) {
        if (const auto role = static_cast<Role>(index); controller_type.ends_with(name(role))) return role;
    }
    return Role::none;
}

Device& device_at(std::vector<Device>& devices, DeviceId id) {
    const auto place = std::ranges::lower_bound(devices, id, {}, &Device::id);
    return place != devices.end() && place->id == id ? *place : *devices.insert(place, {.id = id});
}

}  // namespace

void Devices::note(const vr::VREvent_t& event) {
    static constexpr std::array watched{vr::Prop_SerialNumber_String, vr::Prop_ModelNumber_String,
                                        vr::Prop_ControllerType_String, vr::Prop_DisplayFrequency_Float,
                                        vr::Prop_SecondsFromVsyncToPhotons_Float};
    const bool matters =
        event.eventType == vr::VREvent_TrackedDeviceActivated || event.eventType == vr::VREvent_TrackedDeviceUpdated ||
        event.eventType == vr::VREvent_TrackedDeviceRoleChanged ||
        (event.eventType == vr::VREvent_PropertyChanged && std::ranges::count(watched, event.data.property.prop) != 0);
    if (!matters) return;

    // A change of roles names no device.
    for (std::size_t slot = 0; slot < max_devices; ++slot) {
        if (event.trackedDeviceIndex != slot && event.trackedDeviceIndex < max_devices) continue;
        slots_[slot].are_fresh = false;
        if (slot == headset) headset_is_described_ = false;
    }
}

std::optional<std::string> Devices::text(vr::TrackedDeviceIndex_t slot, vr::ETrackedDeviceProperty which,
                                         bool& is_final) const {
    vr::ETrackedPropertyError error = vr::TrackedProp_Success;
    std::string value = read_text([&](char* buffer, std::uint32_t size) {
        return system_.GetStringTrackedDeviceProperty(slot, which, buffer, size, &error);
    });
    if (error == vr::TrackedProp_NotYetAvailable) is_final = false;
    return error == vr::TrackedProp_Success && !value.empty() ? std::optional(std::move(value)) : std::nullopt;
}

Devices::Properties Devices::read(vr::TrackedDeviceIndex_t slot) const {
    Properties known{.are_fresh = true, .kind = class_of(system_.GetTrackedDeviceClass(slot))};
    if (!known.kind) return known;
    known.serial = kept(text(slot, vr::Prop_SerialNumber_String, known.are_fresh));
    known.model = kept(text(slot, vr::Prop_ModelNumber_String, known.are_fresh));
    const std::string type = text(slot, vr::Prop_ControllerType_String, known.are_fresh).value_or("");
    if (slot == headset) known.role = Role::head;
    if (known.kind == DeviceClass::tracker) known.role = tracker_role(type);
    if (known.kind == DeviceClass::controller) known.profile = &profile_for(type);
    return known;
}

void Devices::update(const Poses& poses, std::vector<Device>& devices) {
    hands_ = {system_.GetTrackedDeviceIndexForControllerRole(vr::TrackedControllerRole_LeftHand),
              system_.GetTrackedDeviceIndexForControllerRole(vr::TrackedControllerRole_RightHand)};
    for (Device& device : devices) device.connected = false;

    std::array<bool, role_count> is_taken{};
    for (DeviceId slot = 0; slot < max_devices; ++slot) {
        Properties& known = slots_[slot];
        if (!poses[slot].bDeviceIsConnected) {
            known.are_fresh = false;
            continue;
        }
        if (!known.are_fresh) known = read(slot);
        if (!known.kind) continue;

        const auto hand = known.kind == DeviceClass::controller ? hand_at(slot) : std::nullopt;
        const Role role = hand ? role_of(*hand) : known.role;
        device_at(devices, slot) = {
            .id = slot,
            .kind = *known.kind,
            .role = std::exchange(is_taken[static_cast<std::size_t>(role)], true) ? Role::none : role,
            .connected = true,
            .status = to_status(poses[slot].eTrackingResult),
            .profile = known.profile,
            .serial = known.serial,
            .model = known.model};
    }
    // One that has gone keeps its role, for the event that tells of it, until another takes that.
    for (Device& device : devices) {
        if (!device.connected && is_taken[static_cast<std::size_t>(device.role)]) device.role = Role::none;
    }
}

void Devices::describe_headset(RuntimeInfo& info) {
    if (std::exchange(headset_is_described_, true)) return;
    const auto number = [&](vr::ETrackedDeviceProperty which, float least, float most) {
        vr::ETrackedPropertyError error = vr::TrackedProp_Success;
        const float value = system_.GetFloatTrackedDeviceProperty(headset, which, &error);
        if (error == vr::TrackedProp_NotYetAvailable) headset_is_described_ = false;
        return error == vr::TrackedProp_Success && value >= least && value <= most ? std::optional(value)
                                                                                   : std::nullopt;
    };
    info.tracking_system = text(headset, vr::Prop_TrackingSystemName_String, headset_is_described_);
    info.model = text(headset, vr::Prop_ModelNumber_String, headset_is_described_);
    info.serial = text(headset, vr::Prop_SerialNumber_String, headset_is_described_);
    info.refresh_hz = number(vr::Prop_DisplayFrequency_Float, 1.0F, 1000.0F);
    const auto delay = number(vr::Prop_SecondsFromVsyncToPhotons_Float, 0.0F, 1.0F);
    info.vsync_to_photons = delay ? std::optional(std::chrono::round<Duration>(Seconds(*delay))) : std::nullopt;
    has_proximity_sensor_ =
        system_.GetBoolTrackedDeviceProperty(headset, vr::Prop_ContainsProximitySensor_Bool, nullptr);
    info.capabilities.user_presence = has_proximity_sensor_;
}

std::optional<bool> Devices::is_worn() const {
    const vr::EDeviceActivityLevel level = system_.GetTrackedDeviceActivityLevel(headset);
    if (!has_proximity_sensor_ || level == vr::k_EDeviceActivityLevel_Unknown) return std::nullopt;
    return level == vr::k_EDeviceActivityLevel_UserInteraction;
}

Result<> Devices::check_server() {
    if (steady_now() < next_check_) return {};
    vr::ETrackedPropertyError error = vr::TrackedProp_Success;
    system_.GetFloatTrackedDeviceProperty(headset, vr::Prop_DisplayFrequency_Float, &error);
    if (error == vr::TrackedProp_CouldNotContactServer || error == vr::TrackedProp_IPCReadFailure)
        return fail(no_answer());
    next_check_ = steady_now() + std::chrono::milliseconds(250);
    return {};
}

std::optional<Hand> Devices::hand_at(vr::TrackedDeviceIndex_t slot) const {
    for (const Hand hand : both_hands) {
        if (slot < max_devices && hands_[hand] == slot) return hand;
    }
    return std::nullopt;
}

}  // namespace vergence::detail::openvr
