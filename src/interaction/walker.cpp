#include "interaction/walker.hpp"

#include <algorithm>
#include <cmath>

#include "interaction/ground.hpp"

namespace vergence::detail {
namespace {

// Metres.
constexpr float toe_room = 0.1F;  // Short, so that the second step of a stair is no wall.
constexpr float longest_drop = 1.0F;
constexpr float farthest_ground = 500.0F;

constexpr float climbing_speed = 3.0F;  // m/s

/// The level normal of a wall that the body would meet on its way, if there is one.
std::optional<glm::vec3> wall_in(glm::vec3 way, glm::vec3 feet, const InteractionContext& context) {
    const InteractionOptions& options = context.options;
    const glm::vec3 ahead = glm::normalize(way);
    const float knee = options.step_height + 0.02F;
    const float eyes = std::max(context.eye_height(), knee);
    for (const float share : {0.0F, 0.17F, 0.33F, 0.5F, 0.75F, 1.0F}) {
        const glm::vec3 from = feet + std::lerp(knee, eyes, share) * upward;
        const float room = share == 0.0F ? toe_room : options.elbow_room;
        for (const float angle : {0.0F, 0.7F, -0.7F, 1.4F, -1.4F}) {
            const auto hit = context.cast(from, from + way + from_yaw(angle) * ahead * room);
            if (!hit) continue;
            const glm::vec3 normal = context.surface(*hit).direction;
            const glm::vec3 level(normal.x, 0, normal.z);
            if (normal.y < std::cos(options.steepest_ground) && glm::dot(level, ahead) < -1e-3F)
                return glm::normalize(level);
        }
    }
    return std::nullopt;
}

/// What is left of `way` after sliding along one wall. In a corner, nothing is.
glm::vec3 along_walls(glm::vec3 way, glm::vec3 feet, const InteractionContext& context) {
    const auto wall = wall_in(way, feet, context);
    if (!wall) return way;
    way -= *wall * glm::dot(way, *wall);
    return glm::length(way) > 1e-5F && !wall_in(way, feet, context) ? way : glm::vec3(0.0F);
}

}  // namespace

glm::vec3 Walker::update(glm::vec3 velocity, const InteractionContext& context) {
    // The program may have put the user elsewhere since the last frame.
    if (rise_ != 0.0F) {
        const auto ground = ground_at(context.feet() + std::max(rise_, 0.0F) * upward,
                                      std::abs(rise_) + context.options.step_height, context);
        rise_ = ground ? *ground - context.moment.floor_height : 0.0F;
    }

    glm::vec3 way = velocity * context.elapsed;
    if (glm::length(way) > 0.0F && context.world.has_surfaces()) {
        const unsigned failures = context.world.failed_casts();
        const glm::vec3 feet = context.feet() + rise_ * upward;
        way = along_walls(way, feet, context);

        // A user who is in the air already comes down, however far that is.
        auto ground = ground_at(feet + way, longest_drop, context);
        if (!ground && !context.cast(feet + context.options.step_height * upward, feet - longest_drop * upward) &&
            !ground_at(feet, longest_drop, context))
            ground = ground_at(feet + way, farthest_ground, context);

        if (ground && context.world.failed_casts() == failures) {
            rise_ = *ground - context.moment.floor_height;
        } else {
            way = {};
        }
    }
    const float most = climbing_speed * context.elapsed;
    way.y = std::clamp(rise_, -most, most);
    if (way == glm::vec3(0.0F) || !context.move_user(way)) return {};
    rise_ -= way.y;
    return glm::vec3(way.x, 0, way.z) / context.elapsed;
}

}  // namespace vergence::detail
