#pragma once

#include <array>
#include <span>
#include <vector>

#include <vergence/session_event.hpp>

#include "runtime/snapshot.hpp"

namespace vergence::detail {

/// Turns a run of states into events.
class SessionEventDiff {
public:
    /// Adds what differs from the frame before. `devices` are the snapshot's, in tracking space.
    void find(const Snapshot& snapshot, std::span<const Device> devices, std::vector<SessionEvent>& events);

private:
    struct Known {
        bool connected = false;
        TrackingStatus status = TrackingStatus::running;
    };

    bool connected_ = true;
    bool paused_ = false;
    bool focused_ = false;
    bool user_present_ = true;
    std::array<Known, max_devices> devices_;
};

}  // namespace vergence::detail
