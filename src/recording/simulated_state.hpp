#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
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
    bool has_palm = true;
    std::optional<Pose> palm;  ///< Otherwise `palm_beside` the grip.
    const Profile* profile = nullptr;
    RawControls controls;
};

Pose palm_beside(const Pose& grip, Hand hand);

/// By `JointSource`.
inline constexpr std::array<std::string_view, 3> joint_source_names{"unknown", "measured", "inferred"};

/// How things stand in the simulated room. A script, a window and a test all do nothing but change this.
struct SimulatedState {
    Headset headset;
    std::uint64_t hidden_area_revision = 0;
    std::vector<SimulatedDevice> devices{{.role = Role::head, .motion = {{{0, default_eye_height, 0}}}}};
    PerHand<std::optional<HandJoints>> hands;
    PerHand<JointSource> joint_sources{};  ///< In place of those in `hands`.
    std::optional<Pose> eye_gaze;
    bool running = true;
    bool worn = true;
    bool names_presence = false;
    std::optional<bool> present;  ///< If it `names_presence`.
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

    void set_present(std::optional<bool> is_present);
    /// Until it is named, nothing is known of it during a pause, so that a pause alone is no `user_left`.
    std::optional<bool> user_present() const;

    void describe(Snapshot& snapshot) const;
};

inline constexpr float max_eye_distance = 1.0F;

}  // namespace vergence::detail
