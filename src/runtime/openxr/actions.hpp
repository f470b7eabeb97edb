#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/control_reader.hpp"
#include "runtime/openxr/action_bindings.hpp"
#include "runtime/openxr/shared_devices.hpp"
#include "runtime/openxr/spaces.hpp"

namespace vergence::detail::openxr {

/// Whatever device the runtime has in one user path.
class Source {
public:
    Source(XrSession session, BoundUserPath path) : session_(session), user_path_(std::move(path)) {}

    Role role() const { return user_path_.role; }

    /// Asks which profile the runtime has chosen.
    Result<> identify();

    void forget_active_actions() { reader_.forget_active_actions(); }

    /// Whether a device is there: whether any of its actions is active. A profile outlasts its device.
    Result<bool> read(RawControls& controls);

    /// For a source that `read` found to be there. Fills in all but the controls.
    Result<> describe(const Spaces& spaces, XrTime time, Device& device) const;
    DeviceHandles handles() const;
    std::array<XrSpace, 3> spaces() const { return {grip_, aim_, palm_}; }

private:
    /// Leaves `value` absent if it is inactive.
    Result<> read(const BoundAction& action, std::optional<glm::vec2>& value) const;
    Result<> create_spaces(const BoundProfile& profile);

    XrSession session_;
    BoundUserPath user_path_;
    const BoundProfile* current_ = nullptr;
    Space grip_;
    Space aim_;
    Space palm_;
    ControlReader reader_;
};

/// The hands and the trackers: their controls, poses and motors.
class Actions {
public:
    /// Once for each session handle, together with the program's.
    Result<> attach(const Instance& instance, XrSession session, bool eye_gaze, const OwnActions& programs);

    void note_profile_change() { identified_ = false; }

    /// Which devices are there, and their controls. It adds their spaces to `batch`, for `locate` to find.
    Result<> read(const Extras& extras, Snapshot& snapshot, SpaceBatch& batch);
    Result<> locate(const Spaces& spaces, XrTime time, Snapshot& snapshot) const;

    /// Null ones if the device is not there.
    DeviceHandles handles(DeviceId device) const { return handles_.at(device); }

private:
    XrResult synchronize(const Extras& extras);

    XrSession session_ = XR_NULL_HANDLE;
    Owner<XrActionSet, xrDestroyActionSet> set_;
    std::vector<XrActionSet> attached_;  ///< Ours and the program's.
    std::vector<XrActiveActionSet> active_;
    std::vector<Source> sources_;
    std::vector<const Source*> present_;  ///< In this frame.
    bool identified_ = false;
    Space eye_gaze_;
    std::array<DeviceHandles, max_devices> handles_{};  ///< By device, as of the last frame with focus.
};

}  // namespace vergence::detail::openxr
