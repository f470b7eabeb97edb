#include "runtime/openxr/actions.hpp"

#include <algorithm>
#include <cmath>

#include "base/call_scope.hpp"

namespace vergence::detail::openxr {
namespace {

using profile_table::Signal;

bool is_of_control(Signal signal) { return signal < Signal::grip_pose; }

/// Does nothing if there is one already, or no action.
Result<> create_space(XrSession session, XrAction action, XrPath user, Space& space) {
    if (action == XR_NULL_HANDLE || space != XR_NULL_HANDLE) return {};
    const XrActionSpaceCreateInfo info{XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, action, user, to_xr(Pose{})};
    return check(xrCreateActionSpace(session, &info, space.receive()), "xrCreateActionSpace");
}

}  // namespace

Result<> Source::identify() {
    XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
    const XrResult result = xrGetCurrentInteractionProfile(session_, user_path_.user, &state);
    // Some runtimes take bindings for a kind of device that they can never have.
    if (result != XR_ERROR_PATH_UNSUPPORTED) VERGENCE_TRY(check(result, "xrGetCurrentInteractionProfile"));

    const auto found = std::ranges::find(user_path_.profiles, state.interactionProfile, &BoundProfile::path);
    const BoundProfile* chosen = found == user_path_.profiles.end() ? nullptr : &*found;
    if (chosen == current_) return {};
    if (chosen != nullptr) VERGENCE_TRY(create_spaces(*chosen));
    current_ = chosen;
    reader_ = {};
    return {};
}

/// The profiles of a user path share their actions, so a space serves all of them.
Result<> Source::create_spaces(const BoundProfile& profile) {
    VERGENCE_TRY(create_space(session_, profile.find(Signal::grip_pose), user_path_.user, grip_));
    VERGENCE_TRY(create_space(session_, profile.find(Signal::aim_pose), user_path_.user, aim_));
    return only_loss(create_space(session_, profile.find(Signal::palm_pose), user_path_.user, palm_));
}

Result<bool> Source::read(RawControls& controls) {
    if (current_ == nullptr) return false;
    bool is_present = false;
    reader_.begin(current_->profile->layouts[user_path_.side]);
    for (const BoundAction& action : current_->actions) {
        std::optional<glm::vec2> value;
        VERGENCE_TRY(read(action, value));
        if (is_of_control(action.signal)) reader_.add(action.signal, action.control, value);
        is_present = is_present || value;
    }
    controls = reader_.end(is_present);
    return is_present;
}

Result<> Source::read(const BoundAction& action, std::optional<glm::vec2>& value) const {
    const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, action.handle, user_path_.user};
    switch (action.signal) {
    case Signal::travel:
    case Signal::force: {
        XrActionStateFloat state{XR_TYPE_ACTION_STATE_FLOAT};
        VERGENCE_XR(xrGetActionStateFloat, session_, &info, &state);
        if (state.isActive != XR_FALSE) value.emplace(state.currentState, 0.0F);
        break;
    }
    case Signal::position: {
        XrActionStateVector2f state{XR_TYPE_ACTION_STATE_VECTOR2F};
        VERGENCE_XR(xrGetActionStateVector2f, session_, &info, &state);
        if (state.isActive != XR_FALSE) value.emplace(state.currentState.x, state.currentState.y);
        break;
    }
    case Signal::press:
    case Signal::touch: {
        XrActionStateBoolean state{XR_TYPE_ACTION_STATE_BOOLEAN};
        VERGENCE_XR(xrGetActionStateBoolean, session_, &info, &state);
        if (state.isActive != XR_FALSE) value.emplace(state.currentState != XR_FALSE ? 1.0F : 0.0F, 0.0F);
        break;
    }
    case Signal::grip_pose: {
        XrActionStatePose state{XR_TYPE_ACTION_STATE_POSE};
        VERGENCE_XR(xrGetActionStatePose, session_, &info, &state);
        if (state.isActive != XR_FALSE) value.emplace(0.0F);
        break;
    }
    case Signal::aim_pose:
    case Signal::palm_pose:
    case Signal::haptic: break;
    }
    return {};
}

Result<> Source::describe(const Spaces& spaces, XrTime time, Device& device) const {
    device.connected = true;
    device.profile = current_->profile;
    VERGENCE_TRY(spaces.locate(grip_, time, device));
    VERGENCE_TRY(spaces.locate(aim_, time, device.aim));
    return spaces.locate(palm_, time, device.palm);
}

DeviceHandles Source::handles() const { return {grip_, current_->find(Signal::haptic), user_path_.user}; }

Result<> Actions::attach(const Instance& instance, XrSession session, bool eye_gaze, const OwnActions& programs) {
    if (std::ranges::count(programs.sets, XrActionSet{}) != 0) {
        return fail(ErrorCode::invalid_argument, "one of the program's action sets is null");
    }
    session_ = session;
    const XrActionSetCreateInfo set{XR_TYPE_ACTION_SET_CREATE_INFO, nullptr, "vergence", "Controllers"};
    VERGENCE_XR(xrCreateActionSet, instance.handle(), &set, set_.receive());
    auto bound = bind_profiles(instance, set_, eye_gaze, programs.bindings);
    if (!bound) return fail(bound.error());
    for (BoundUserPath& path : bound->user_paths) sources_.emplace_back(session, std::move(path));
    VERGENCE_TRY(only_loss(create_space(session, bound->eye_gaze, XR_NULL_PATH, eye_gaze_)));

    attached_ = programs.sets;
    attached_.push_back(set_);
    active_.reserve(attached_.size());
    const XrSessionActionSetsAttachInfo attach{XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, nullptr,
                                               static_cast<std::uint32_t>(attached_.size()), attached_.data()};
    return check(xrAttachSessionActionSets(session, &attach), "xrAttachSessionActionSets");
}

XrResult Actions::synchronize(const Extras& extras) {
    active_.clear();
    for (XrActionSet set : attached_) {
        bool is_active = true;
        if (set != set_ && extras.is_active) call_back([&] { is_active = extras.is_active(set); });
        if (is_active) active_.push_back({set, XR_NULL_PATH});
    }
    const XrActionsSyncInfo sync{XR_TYPE_ACTIONS_SYNC_INFO, nullptr, static_cast<std::uint32_t>(active_.size()),
                                 active_.data()};
    return xrSyncActions(session_, &sync);
}

Result<> Actions::read(const Extras& extras, Snapshot& snapshot, SpaceBatch& batch) {
    present_.clear();
    const XrResult synced = synchronize(extras);
    VERGENCE_TRY(check(synced, "xrSyncActions"));
    if (synced == XR_SESSION_NOT_FOCUSED) {
        // This can come a frame before the event. Nothing is known of the devices now, so they stay as they were.
        snapshot.focused = false;
        identified_ = false;
        return {};
    }

    // A profile changes within the sync, and the event comes after it: too late to keep a hand's new device from being
    // read as the old one. So hands are asked every frame.
    for (Source& source : sources_) {
        if (!identified_) source.forget_active_actions();
        if (!identified_ || hand_of(source.role())) VERGENCE_TRY(source.identify());
    }
    identified_ = true;

    std::array<DeviceHandles, max_devices> found{};
    for (Source& source : sources_) {
        DeviceHandles& chosen = found[device_for(source.role()).id];
        if (chosen.user != XR_NULL_PATH) continue;
        RawControls controls;
        const auto present = source.read(controls);
        if (!present) return fail(present.error());
        if (!*present) continue;
        chosen = source.handles();
        device_in(snapshot.devices, source.role()).controls = controls;
        present_.push_back(&source);
        for (XrSpace space : source.spaces()) batch.add(space);
    }
    handles_ = found;
    for (Device& device : snapshot.devices) {
        if (device.role != Role::head && found[device.id].user == XR_NULL_PATH) device.connected = false;
    }
    batch.add(eye_gaze_);
    return {};
}

Result<> Actions::locate(const Spaces& spaces, XrTime time, Snapshot& snapshot) const {
    if (!identified_) return {};
    for (const Source* source : present_)
        VERGENCE_TRY(source->describe(spaces, time, device_in(snapshot.devices, source->role())));

    // A gaze that is not tracked is only where the runtime guesses that the user looks.
    Device eyes;
    VERGENCE_TRY(spaces.locate(eye_gaze_, time, eyes));
    if (eyes.motion && eyes.tracked) snapshot.eye_gaze = eyes.motion->pose;
    return {};
}

}  // namespace vergence::detail::openxr
