#pragma once

#include <optional>
#include <string_view>

#include <vergence/device.hpp>

namespace vergence {

/// Something changed. Each is told once, in the first frame in which it holds.
struct SessionEvent {
    enum class Kind {
        device_connected,
        device_disconnected,
        device_status,  ///< A device began or ended initializing, calibrating or being out of range.
        focus_gained,
        focus_lost,
        paused,  ///< The headset was taken off or went to sleep. Frames go on, without views.
        resumed,
        recentered,      ///< The tracking space moved in the room: poses jump, though nobody did.
        exit_requested,  ///< This is the last frame.
        runtime_lost,
        runtime_restored,
        user_left,  ///< The headset's sensor says that it was taken off. Some runtimes then pause, and others do not.
        user_returned,
        seat_moved,  ///< The user recentered through the system. In standing space, only `Session::seat()` changes.
    };

    Kind kind;
    std::optional<Device> device;  ///< For the three device events.
};

/// The enumerator's own name.
std::string_view name(SessionEvent::Kind kind);

}  // namespace vergence
