#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <vergence/headset.hpp>
#include <vergence/profile.hpp>

#include "runtime/snapshot.hpp"

namespace vergence::detail {

struct SimulatedDevice {
    Role role = Role::none;
    bool connected = true;
    bool has_pose = true;
    bool tracked = true;
    TrackingStatus status = TrackingStatus::running;
    Motion motion;
    std::optional<Pose> aim;  ///< Otherwise the grip's.
    const Profile* profile = nullptr;
    RawControls controls;
};

/// How things stand in the simulated room. A script, a window and a test all do nothing but change this.
struct SimulatedState {
    Headset headset;
    std::uint64_t hidden_area_revision = 0;
    std::vector<SimulatedDevice> devices{{.role = Role::head, .motion = {{{0, default_eye_height, 0}}}}};
    PerHand<std::optional<HandJoints>> hands;
    bool running = true;
    bool worn = true;
    bool focus = true;
    bool exit_requested = false;
    Pose seated_origin{{0, default_eye_height, 0}};

    // These last one frame.
    bool seated_moved = false;
    bool standing_moved = false;
    std::optional<Duration> time;  ///< Since the start, in place of a step of the clock.

    /// It connects, in a natural place, when it is first asked for.
    SimulatedDevice& device(Role role);

    void recenter();
    void set_eye_distance(float metres);
    void describe(Snapshot& snapshot) const;
};

inline constexpr float max_eye_distance = 1.0F;

}  // namespace vergence::detail
