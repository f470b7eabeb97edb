#pragma once

#include <span>
#include <string_view>

#include <vergence/controls.hpp>
#include <vergence/sides.hpp>

namespace vergence {

/// Which controls one controller has.
struct Layout {
    ControlMask controls = 0;  ///< With a `pad` come the four of the d-pad.
    ControlMask touch_sensors = 0;
    ControlMask switches = 0;  ///< Of `trigger` and `grip`, those that read only 0 or 1.
    ControlMask sticks = 0;    ///< Of `pad` and `pad2`, those that spring back. The others are trackpads.
    bool haptics = false;
    bool grip_force = false;  ///< The grip senses force as well as travel.
};

enum class ProfileKind {
    controller,
    bare_hand,  ///< A pinch is the trigger, and a grasp the grip.
    gamepad,    ///< It fills both hands, and has no poses.
    tracker,
};

/// A make of controller.
struct Profile {
    std::string_view path;  ///< OpenXR's, less "/interaction_profiles/": "valve/index_controller".
    std::string_view name;  ///< For people: "Valve Index".
    ProfileKind kind = ProfileKind::controller;
    PerHand<Layout> layouts;  ///< A tracker's are both the same.
};

/// They last as long as the program, so they can be told apart by address.
std::span<const Profile> profiles();

/// By its path. Null if there is none.
const Profile* find_profile(std::string_view path);

}  // namespace vergence
