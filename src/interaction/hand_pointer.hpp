#pragma once

#include <array>
#include <optional>

#include "interaction/interaction_context.hpp"

namespace vergence::detail {

/// One hand's laser or arc.
class HandPointer {
public:
    explicit HandPointer(Hand hand) : hand_(hand) {}

    bool is_on() const { return on_; }
    PointerLine line() const { return {std::span(points_).first(count_), hit_, can_teleport_}; }

    /// Follows the aliases, unless it may not begin. Gives a place in the world if the user chose to teleport there.
    std::optional<glm::vec3> follow(const Controller& controller, bool may_begin, bool enabled,
                                    const InteractionContext& context);

    /// `aim` and `head` are in tracking space.
    void trace(const std::optional<Pose>& aim, const std::optional<Pose>& head, const InteractionContext& context);

private:
    static constexpr std::size_t arc_segments = 40;

    void lay_out(const Pose& aim, const InteractionContext& context);

    Hand hand_;
    bool on_ = false;
    std::array<glm::vec3, arc_segments + 1> points_;
    std::size_t count_ = 0;
    std::optional<SurfaceHit> hit_;
    bool can_teleport_ = false;
};

}  // namespace vergence::detail
