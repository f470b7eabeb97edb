#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <vergence/controls.hpp>
#include <vergence/motion.hpp>
#include <vergence/sides.hpp>

namespace vergence {

struct Profile;

inline constexpr std::size_t max_devices = 64;

/// Below `max_devices`. A device keeps its id until the runtime restarts; its role can change.
using DeviceId = std::uint8_t;

enum class DeviceClass : std::uint8_t { headset, controller, tracker, base_station };

enum class Role : std::uint8_t {
    none,
    head,
    left_hand,
    right_hand,
    handheld_object,
    left_foot,
    right_foot,
    left_shoulder,
    right_shoulder,
    left_elbow,
    right_elbow,
    left_knee,
    right_knee,
    waist,
    chest,
    camera,
    keyboard,
    left_wrist,
    right_wrist,
    left_ankle,
    right_ankle,
};

inline constexpr std::size_t role_count = static_cast<std::size_t>(Role::right_ankle) + 1;

enum class TrackingStatus : std::uint8_t { running, initializing, calibrating, out_of_range };

/// One device in one frame, in tracking space.
struct Device {
    DeviceId id = 0;
    DeviceClass kind = DeviceClass::tracker;
    Role role = Role::none;
    bool connected = false;
    bool tracked = false;  ///< `motion` is measured now. Otherwise it is absent, or the runtime's own estimate.
    TrackingStatus status = TrackingStatus::running;
    std::optional<Motion> motion;      ///< A controller's is its grip. Absent when no pose is valid; never an old one.
    std::optional<Pose> aim;           ///< Where a controller points.
    const Profile* profile = nullptr;  ///< Its make, if it has controls.
    RawControls controls;
    std::string_view serial;  ///< Empty unless the runtime tells it. The text lasts as long as the program.
    std::string_view model;   ///< Likewise.
    /// The middle of the palm's skin, where the runtime tells it. Its -Z is along the straightened index finger, and
    /// its +X out of a left palm and into a right one.
    std::optional<Pose> palm{};
};

constexpr Role role_of(Hand hand) { return hand == Hand::left ? Role::left_hand : Role::right_hand; }

constexpr std::optional<Hand> hand_of(Role role) {
    if (role == Role::left_hand) return Hand::left;
    if (role == Role::right_hand) return Hand::right;
    return std::nullopt;
}

/// The connected device that has this role, or null.
const Device* find_device(std::span<const Device> devices, Role role);

/// The enumerators' own names.
std::string_view name(DeviceClass kind);
std::string_view name(Role role);
std::string_view name(TrackingStatus status);

}  // namespace vergence
