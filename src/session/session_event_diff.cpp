#include "session/session_event_diff.hpp"

#include <utility>

namespace vergence::detail {

void SessionEventDiff::find(const Snapshot& snapshot, std::span<const Device> devices,
                            std::vector<SessionEvent>& events) {
    using enum SessionEvent::Kind;
    const auto note = [&](bool& known, bool now, SessionEvent::Kind on, SessionEvent::Kind off,
                          const std::optional<Device>& device = {}) {
        if (std::exchange(known, now) != now) events.push_back({now ? on : off, device});
    };
    note(connected_, snapshot.connected, runtime_restored, runtime_lost);
    if (snapshot.connected) note(paused_, snapshot.paused, paused, resumed);
    if (snapshot.user_present) note(user_present_, *snapshot.user_present, user_returned, user_left);
    note(focused_, snapshot.focused, focus_gained, focus_lost);

    for (const Device& device : devices) {
        Known& known = devices_[device.id];
        if (known.connected != device.connected) {
            note(known.connected, device.connected, device_connected, device_disconnected, device);
            known.status = TrackingStatus::running;
        }
        if (device.connected && std::exchange(known.status, device.status) != device.status) {
            events.push_back({device_status, device});
        }
    }
}

}  // namespace vergence::detail

namespace vergence {

using namespace detail;

std::string_view name(SessionEvent::Kind kind) {
    constexpr std::array names{
        "device_connected", "device_disconnected", "device_status",  "focus_gained", "focus_lost",       "paused",
        "resumed",          "recentered",          "exit_requested", "runtime_lost", "runtime_restored", "user_left",
        "user_returned",    "seat_moved"};
    return names[static_cast<std::size_t>(kind)];
}

}  // namespace vergence
