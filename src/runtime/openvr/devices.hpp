#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/device.hpp>
#include <vergence/error.hpp>
#include <vergence/runtime_info.hpp>

#include "runtime/openvr/tables.hpp"

namespace vergence::detail::openvr {

static_assert(max_devices == vr::k_unMaxTrackedDeviceCount);

using Poses = std::array<vr::TrackedDevicePose_t, max_devices>;

/// What is in each of OpenVR's device slots. A device's id is its slot.
class Devices {
public:
    explicit Devices(table::System& system) : system_(system) {}

    /// Has properties read again where the event says that they changed.
    void note(const vr::VREvent_t& event);

    /// Brings all but poses and controls up to date. No two devices have the same role.
    void update(const Poses& poses, std::vector<Device>& devices);

    /// The headset's properties, if they may have changed since the last call.
    void describe_headset(RuntimeInfo& info);

    /// Whether somebody is wearing the headset. Absent without a proximity sensor, since keeping still would count as
    /// leaving.
    std::optional<bool> is_worn() const;

    /// Asks for a property now and then, since a SteamVR that has died may still seem to give poses and input.
    Result<> check_server();

    /// As of the last update.
    std::optional<Hand> hand_at(vr::TrackedDeviceIndex_t slot) const;

private:
    struct Properties {
        bool are_fresh = false;
        std::optional<DeviceClass> kind;  ///< Absent for what is never tracked.
        std::string_view serial;
        std::string_view model;
        const Profile* profile = nullptr;  ///< A controller's.
        Role role = Role::none;            ///< The headset's, or a tracker's.
    };

    /// Clears `is_final` if the device does not know it yet.
    std::optional<std::string> text(vr::TrackedDeviceIndex_t slot, vr::ETrackedDeviceProperty which,
                                    bool& is_final) const;
    Properties read(vr::TrackedDeviceIndex_t slot) const;

    table::System& system_;
    std::array<Properties, max_devices> slots_;
    PerHand<vr::TrackedDeviceIndex_t> hands_{vr::k_unTrackedDeviceIndexInvalid, vr::k_unTrackedDeviceIndexInvalid};
    bool headset_is_described_ = false;
    bool has_proximity_sensor_ = false;
    Time next_check_;
};

}  // namespace vergence::detail::openvr
