#pragma once

#include <span>
#include <vector>

#include <vergence/openxr.hpp>

#include "input/profile_table.hpp"
#include "runtime/openxr/instance.hpp"

namespace vergence::detail::openxr {

struct BoundAction {
    XrAction handle = XR_NULL_HANDLE;
    profile_table::Signal signal = profile_table::Signal::travel;
    Control control = Control::trigger;
};

/// A profile that the runtime accepted, for one user path.
struct BoundProfile {
    XrPath path = XR_NULL_PATH;
    const Profile* profile = nullptr;
    std::vector<BoundAction> actions;

    /// For a pose or the motor. Null if the profile has none.
    XrAction find(profile_table::Signal signal) const;
};

struct BoundUserPath {
    Role role = Role::none;
    Hand side = Hand::left;
    XrPath user = XR_NULL_PATH;
    std::vector<BoundProfile> profiles;
};

struct BoundActions {
    std::vector<BoundUserPath> user_paths;
    XrAction eye_gaze = XR_NULL_HANDLE;
};

/// Creates the actions in `set`, and suggests each profile that the instance has the extension for. One that the
/// runtime rejects is logged and left out. Of the user paths for one role, the earlier has the better claim.
///
/// The program's bindings go into the same suggestions. One of those that is rejected is an error.
Result<BoundActions> bind_profiles(const Instance& instance, XrActionSet set, bool eye_gaze,
                                   std::span<const SuggestedBinding> programs);

}  // namespace vergence::detail::openxr
