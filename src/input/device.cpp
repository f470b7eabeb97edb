#include <algorithm>
#include <array>

#include <vergence/device.hpp>

namespace vergence {

const Device* find_device(std::span<const Device> devices, Role role) {
    const auto found =
        std::ranges::find_if(devices, [role](const Device& device) { return device.connected && device.role == role; });
    return found == devices.end() ? nullptr : &*found;
}

std::string_view name(DeviceClass kind) {
    constexpr std::array names{"headset", "controller", "tracker", "base_station"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view name(Role role) {
    constexpr std::array<std::string_view, role_count> names{
        "none",          "head",           "left_hand",  "right_hand",  "handheld_object", "left_foot",  "right_foot",
        "left_shoulder", "right_shoulder", "left_elbow", "right_elbow", "left_knee",       "right_knee", "waist",
        "chest",         "camera",         "keyboard",   "left_wrist",  "right_wrist",     "left_ankle", "right_ankle"};
    return names[static_cast<std::size_t>(role)];
}

std::string_view name(TrackingStatus status) {
    constexpr std::array names{"running", "initializing", "calibrating", "out_of_range"};
    return names[static_cast<std::size_t>(status)];
}

}  // namespace vergence
