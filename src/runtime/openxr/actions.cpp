#include "runtime/openxr/actions.hpp"

#include <algorithm>
#include <cmath>

#include "base/call_scope.hpp"

namespace vergence::detail::openxr {
namespace {

using profile_table::Signal;

bool is_of_control(Signal signal) { return signal < Signal::grip_pose; }

}  // namespace

Result<> Source::identify() {
    XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
    const XrResult result = xrGetCurrentInteractionProfile(session_, user_path_.user, &state);
    // Some runtimes take bindings for a kind of device that they can never have.
    if (result != XR_ERROR_PATH_UNSUPPORTED) VERGENCE_TRY(check(result, "xrGetCurrentInteractionProfile"));

    const auto found = std::ranges::find(user_path_.profiles, state.interactionProfile, &BoundProfile::path);
    const BoundProfile* chosen = found == user_path_.profiles.end() ? nullptr : &*found;
    if (chosen == current_) return {};
    current_ = chosen;
    reader_ = {};
    if (current_ == nullptr) return {};
    VERGENCE_TRY(create_space(Signal::grip_pose, grip_));
    return create_space(Signal::aim_pose, aim_);
}

/// The profiles of a user path share their actions, so a space serves all of them.
Result<> Source::create_space(Signal pose, Space& space) const {
    XrAction action = current_->find(pose);
    if (action == XR_NULL_HANDLE || space != XR_NULL_HANDLE) return {};
    const XrActionSpaceCreateInfo info{XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, action, user_path_.user,
                                       to_xr(Pose{})};
    return check(xrCreateActionSpace(session_, &info, space.receive()), "xrCreateActionSpace");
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
    if (grip_ != XR_NULL_HANDLE) VERGENCE_TRY(spaces.locate(grip_, time, device));
    if (aim_ != XR_NULL_HANDLE) VERGENCE_TRY(spaces.locate(aim_, time).map([&](auto aim) { device.aim = aim; }));
    return {};
}

void Source::vibrate(const Vibration& vibration) const {
    XrAction motor = current_ != nullptr ? current_->find(Signal::haptic) : XR_NULL_HANDLE;
    if (motor == XR_NULL_HANDLE) return;
    const XrHapticActionInfo info{XR_TYPE_HAPTIC_ACTION_INFO, nullptr, motor, user_path_.user};
    if (vibration.duration <= Duration::zero()) {
        xrStopHapticFeedback(session_, &info);
        return;
    }
    static_assert(XR_FREQUENCY_UNSPECIFIED == 0);
    const XrHapticVibration pulse{.type = XR_TYPE_HAPTIC_VIBRATION,
                                  .duration = std::chrono::nanoseconds(vibration.duration).count(),
                                  .frequency = vibration.frequency,
                                  .amplitude = vibration.amplitude};
    xrApplyHapticFeedback(session_, &info, reinterpret_cast<const XrHapticBaseHeader*>(&pulse));
}

Result<> Actions::attach(const Instance& instance, XrSession session, const OwnActions& programs) {
    if (std::ranges::count(programs.sets, XrActionSet{}) != 0) {
        return fail(ErrorCode::invalid_argument, "one of the program's action sets is null");
    }
    session_ = session;
    const XrActionSetCreateInfo set{XR_TYPE_ACTION_SET_CREATE_INFO, nullptr, "vergence", "Controllers"};
    VERGENCE_XR(xrCreateActionSet, instance.handle(), &set, set_.receive());
    auto user_paths = bind_profiles(instance, set_, programs.bindings);
    if (!user_paths) return fail(user_paths.error());
    for (BoundUserPath& path : *user_paths) sources_.emplace_back(session, std::move(path));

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

Result<> Actions::sample(const Spaces& spaces, XrTime time, const Extras& extras, Snapshot& snapshot) {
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
    const bool rebound = !std::exchange(identified_, true);
    for (Source& source : sources_) {
        if (rebound) source.forget_active_actions();
        if (rebound || hand_of(source.role())) VERGENCE_TRY(source.identify());
    }
    source_of_ = {};
    for (Source& source : sources_) {
        const Source*& chosen = source_of_[device_for(source.role()).id];
        if (chosen != nullptr) continue;
        RawControls controls;
        const auto present = source.read(controls);
        if (!present) return fail(present.error());
        if (!*present) continue;
        chosen = &source;
        Device& device = device_in(snapshot.devices, source.role());
        device.controls = controls;
        VERGENCE_TRY(source.describe(spaces, time, device));
    }
    for (Device& device : snapshot.devices) {
        if (device.role != Role::head && source_of_[device.id] == nullptr) device.connected = false;
    }
    return {};
}

XrSpace Actions::grip_space(DeviceId device) const {
    const Source* source = source_of_.at(device);
    return source != nullptr ? source->grip_space() : XR_NULL_HANDLE;
}

void Actions::vibrate(DeviceId device, const Vibration& vibration) const {
    if (const Source* source = source_of_.at(device)) source->vibrate(vibration);
}

}  // namespace vergence::detail::openxr
