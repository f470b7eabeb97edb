#pragma once

#include <array>
#include <optional>

#include "interaction/interaction_context.hpp"

namespace vergence::detail {

/// A teleport that the user has chosen. It is in tracking space, so that it comes along with a vehicle.
struct Leap {
    Hand hand;
    glm::vec3 target;
    float turn = 0.0F;  ///< Radians to the left.
};

/// One hand's laser or arc.
class HandPointer {
public:
    explicit HandPointer(Hand hand) : hand_(hand) {}

    /// Which controls may start it in this frame.
    struct Starts {
        bool alias = false;
        bool stick = false;
        bool pinch = false;
    };

    bool is_on() const { return source_ != Source::none; }
    PointerLine line() const;

    /// Follows the controls. Without `allowed` it ends, with nothing chosen.
    std::optional<Leap> follow(Starts starts, bool allowed, const InteractionContext& context);

    void trace(bool may_teleport, const InteractionContext& context);

    /// Keeps the line where it is in the user's room.
    void carry(const Rig& from, const Rig& to);

private:
    enum class Source { none, alias, stick, pinch };

    static constexpr std::size_t near_segments = 40;
    static constexpr std::size_t far_segments = 16;

    void begin(Starts starts, const Controller& controller);
    std::optional<SurfaceHit> cast_segment(glm::vec3 from, glm::vec3 to, const InteractionContext& context) const;
    void lay_out(const Pose& aim, const InteractionContext& context);

    Hand hand_;
    Source source_ = Source::none;
    std::array<glm::vec3, near_segments + far_segments + 1> points_;  ///< In the world, as are the next two.
    std::optional<SurfaceHit> hit_;
    glm::vec3 facing_{0.0F};
    std::size_t count_ = 0;
    std::optional<glm::vec3> target_;  ///< In tracking space. Absent unless the user can teleport there.
    float turn_ = 0.0F;
    float first_grip_ = 0.0F;
};

}  // namespace vergence::detail
