#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <vergence/error.hpp>
#include <vergence/vibration.hpp>

#include "runtime/control_reader.hpp"
#include "runtime/openvr/tables.hpp"

namespace vergence::detail::openvr {

/// Must come before the first event is polled. It can block for seconds, while SteamVR is still starting.
Result<> set_manifest(table::Input& input);

/// The hands' controls, poses and motors, through `IVRInput`.
class Actions {
public:
    /// After `set_manifest`.
    Result<> load(table::Input& input);

    /// Once a frame, before the rest.
    Result<> update();

    RawControls controls(Hand hand, const Profile& profile);

    /// `own` is the controller's. `ahead` is from now; without it, the pose goes with those of `WaitGetPoses`. Absent
    /// while it is not bound.
    std::optional<vr::TrackedDevicePose_t> pose(Hand hand, profile_table::Signal which,
                                                const vr::TrackedDevicePose_t& own, std::optional<Seconds> ahead) const;

    void send_pulse(Hand hand, const Vibration& pulse) const;

private:
    struct Bound {
        profile_table::Signal signal;
        Control control;
        bool may_be_origin;
        vr::VRActionHandle_t handle = vr::k_ulInvalidActionHandle;
    };
    struct Side {
        vr::VRInputValueHandle_t path = vr::k_ulInvalidInputValueHandle;
        const Profile* profile = nullptr;
        ControlReader reader;
    };

    /// Absent if the action is inactive.
    std::optional<glm::vec2> read(const Bound& action, const Side& side) const;

    table::Input* input_ = nullptr;
    vr::VRActionSetHandle_t set_ = vr::k_ulInvalidActionSetHandle;
    std::vector<Bound> actions_;
    PerHand<Side> sides_;
};

}  // namespace vergence::detail::openvr
