#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/error.hpp>

#include "input/profile_table.hpp"

/// SteamVR's action manifest and default bindings, made from the profile table.
namespace vergence::detail::openvr {

inline constexpr const char* action_set = "/actions/vergence";

/// One for both hands, which are told apart by path.
struct Action {
    profile_table::Signal signal = profile_table::Signal::travel;
    Control control = Control::trigger;
    std::string name;            ///< In full: "/actions/vergence/in/trigger".
    bool may_be_origin = false;  ///< A runtime that does not know this pose gives the controller's own in its place.
};

/// Every action, once. Of poses with the same signal, the better one comes first.
std::vector<Action> all_actions();

/// By `Prop_ControllerType_String`. SteamVR maps a make that has no bindings onto one that has, so it gets the
/// controls that they all share.
const Profile& profile_for(std::string_view controller_type);

/// The manifest's path, with it and the bindings in place. SteamVR holds a program to the first path that it gave, and
/// reads the files whenever it likes. So the path is the same at every run, and the files are never deleted.
Result<std::filesystem::path> install_manifest();

}  // namespace vergence::detail::openvr
