#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/device.hpp>
#include <vergence/profile.hpp>

/// Every controller as data, in OpenXR's words. Layouts and each runtime's bindings are derived from it.
namespace vergence::detail::profile_table {

/// What a part reports. `value`, `click`, `force` and `touch` are the last word of an OpenXR component's path.
enum Trait : unsigned {
    value = 1U << 0U,
    click = 1U << 1U,  ///< On a trigger or a grip, this makes it a switch.
    force = 1U << 2U,  ///< On a pad, its press. On a grip that has a `value`, its force; otherwise travel.
    touch = 1U << 3U,
    stick = 1U << 4U,     ///< A position that springs back.
    trackpad = 1U << 5U,  ///< A position that does not.
    reserved = 1U << 6U,  ///< The system may keep it for itself.
};

/// A physical part, by its name under "/input/". On a side where the name is empty, there is none.
struct Part {
    constexpr Part() = default;
    constexpr Part(std::string_view name, unsigned reports) : Part(name, name, reports) {}
    constexpr Part(std::string_view left, std::string_view right, unsigned reports)
        : names{left, right}, traits(reports) {}

    constexpr bool has(unsigned any_of) const { return (traits & any_of) != 0; }

    PerHand<std::string_view> names;
    unsigned traits = 0;
};

/// Which part feeds each control.
struct Parts {
    Part trigger{};
    Part grip{};
    Part pad{};
    Part pad2{};
    Part button_one{};
    Part button_two{};
    Part start_menu{};
    PerHand<std::string_view> motor{"haptic", "haptic"};  ///< Under "/output/".
};

/// Where under "/user/" a device shows up. Where several could fill a hand, the earliest here does.
enum class Mount : std::uint8_t { hand, htc_hand, gamepad, tracker };

inline constexpr const char* openxr_1_0 = "XR_VERSION_1_0";
inline constexpr const char* openxr_1_1 = "XR_VERSION_1_1";

struct Row {
    std::string_view path;
    std::string_view name;
    const char* needs;  ///< The extension or the version that brings it.
    Parts parts;
    ProfileKind kind = ProfileKind::controller;
    Mount mount = Mount::hand;
};

/// In the order of `profiles()`.
std::span<const Row> rows();

/// One place for a device.
struct UserPath {
    Role role = Role::none;
    Hand side = Hand::left;  ///< Whose parts it has.
    std::string text;
    bool recent = false;  ///< Early revisions of its extension lack it.
};

std::vector<UserPath> user_paths(Mount mount);

/// What one component tells about its control, or about the whole device.
enum class Signal : std::uint8_t { travel, position, press, force, touch, grip_pose, aim_pose, palm_pose, haptic };

/// For a pad that senses force and has no switch. The gap keeps a steady thumb from chattering.
constexpr bool is_pressed_by(float pressure, bool was_pressed) { return pressure >= (was_pressed ? 0.25F : 0.35F); }

struct Binding {
    Signal signal = Signal::travel;
    Control control = Control::trigger;  ///< Poses and haptics have none.
    std::string component;               ///< After the user path: "/input/trigger/value".
    bool reserved = false;
};

/// Which name the runtime has for the palm's pose. It is the same pose under either.
enum class PalmPath : std::uint8_t {
    none,
    extension,  ///< XR_EXT_palm_pose's.
    core,       ///< OpenXR 1.1's.
};

std::vector<Binding> bindings(const Row& row, Hand side, PalmPath palm = PalmPath::none);

const Profile& profile_of(const Row& row);

}  // namespace vergence::detail::profile_table
