#include "runtime/openxr/shared_devices.hpp"

#include <vergence/log.hpp>

namespace vergence::detail::openxr {

void SharedDevices::set(const State& state) {
    const std::scoped_lock lock(mutex_);
    state_ = state;
}

std::optional<Located> SharedDevices::locate(DeviceId device, Time time) const {
    std::unique_lock lock(mutex_);
    XrSpace space = state_.devices.at(device).space;
    const LocalSpace local = state_.local;
    const XrTime when = state_.clock.to_xr(time);
    lock.unlock();
    if (space == XR_NULL_HANDLE || when <= 0) return std::nullopt;
    return local.locate(space, when).value_or(std::nullopt);
}

void SharedDevices::vibrate(DeviceId device, const Vibration& vibration) const {
    std::unique_lock lock(mutex_);
    const DeviceHandles handles = state_.devices.at(device);
    XrSession session = state_.session;
    lock.unlock();
    if (handles.motor == XR_NULL_HANDLE) return;

    const XrHapticActionInfo info{XR_TYPE_HAPTIC_ACTION_INFO, nullptr, handles.motor, handles.user};
    if (vibration.duration <= Duration::zero()) {
        xrStopHapticFeedback(session, &info);
        return;
    }
    static_assert(XR_FREQUENCY_UNSPECIFIED == 0);
    const XrHapticVibration pulse{.type = XR_TYPE_HAPTIC_VIBRATION,
                                  .duration = std::chrono::nanoseconds(vibration.duration).count(),
                                  .frequency = vibration.frequency,
                                  .amplitude = vibration.amplitude};
    const Result<> applied =
        check(xrApplyHapticFeedback(session, &info, reinterpret_cast<const XrHapticBaseHeader*>(&pulse)),
              "xrApplyHapticFeedback");
    if (!is_runtime_lost(applied) && !applied && !has_told_of_refusal_.exchange(true)) warn_if_failed(applied);
}

}  // namespace vergence::detail::openxr
