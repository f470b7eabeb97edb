#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include <vergence/error.hpp>
#include <vergence/rig.hpp>
#include <vergence/sample.hpp>

namespace vergence {

struct ClutchOptions {
    float scale = 1.0F;           ///< Of the hand's travel. Turns are not scaled.
    Alias control = Alias::grab;  ///< What the user holds to engage it.
    /// The longest gap between samples, and the oldest that their controls may be.
    Duration longest_gap = std::chrono::milliseconds(200);

    // A step between two samples is a jump if it is longer than the slack and what the top speed explains.
    float top_speed = 4.0F;       ///< m/s
    float slack = 0.05F;          ///< Metres.
    float top_turn_rate = 20.0F;  ///< rad/s
    float turn_slack = 0.35F;     ///< Radians.
};

/// Why a `Clutch` is not engaged.
enum class ClutchRelease {
    let_go,       ///< The user is not holding it.
    not_tracked,  ///< The hand has no pose or is disconnected, or the runtime has gone.
    inferred,     ///< The pose is the runtime's estimate.
    jumped,
    focus_lost,
    recentered,
    stale,  ///< See `ClutchOptions::longest_gap`.
};

/// The enumerator's own name.
std::string_view name(ClutchRelease release);

/// Moves a target, such as a robot's gripper, as a hand has moved since its grip closed. At any doubt it lets go and
/// the target stays where it was, until the grip is opened and closed again.
///
/// It knows only the samples that it is given. A robot must also stop by itself when commands stop coming.
class Clutch {
public:
    /// `target` is where it starts, in the world.
    [[nodiscard]] static Result<Clutch> create(const Pose& target = {}, const ClutchOptions& options = {});

    /// Gives `engaged()`. The target moves in the axes and units that `rig` had when the grip closed.
    bool update(const Sample& hand, const Rig& rig = {});

    bool engaged() const { return hold_.has_value(); }
    ClutchRelease last_release() const { return last_release_; }

    const Pose& target() const { return target_; }

    /// These two do not let go: the hand carries on from there.
    [[nodiscard]] Result<> set_target(const Pose& target);
    [[nodiscard]] Result<> set_scale(float scale);

    const ClutchOptions& options() const { return options_; }

private:
    Clutch() = default;

    std::optional<ClutchRelease> doubt_about(const Sample& hand) const;
    void hold_from_here();

    /// How things stood when the grip closed.
    struct Hold {
        Rig rig;
        Pose hand;  ///< In tracking space.
        Pose target;
    };

    ClutchOptions options_;
    Pose target_;
    std::optional<Hold> hold_;
    std::optional<Sample> last_;
    bool was_open_ = false;  ///< In the last sample, of which there was no doubt.
    ClutchRelease last_release_ = ClutchRelease::let_go;
};

}  // namespace vergence
