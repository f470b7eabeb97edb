#include "shapes/hand_surface.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "shapes/hand_skeleton.hpp"

// The flesh is a distance field: a tapered capsule round each bone, melted together. Surface nets make a mesh of it.
namespace vergence::detail {
namespace {

// Metres.
constexpr float cell = 0.0048F;
constexpr glm::vec3 grid_corner{-0.108F, -0.056F, -0.202F};
constexpr float palm_blend = 0.011F;
constexpr float web_blend = 0.007F;
constexpr float weight_reach = 0.0035F;  // A bone that is this much farther has 1/e of the weight.

constexpr glm::ivec3 grid_size{40, 19, 52};

struct Capsule {
    std::uint8_t bone;
    bool is_palm;
    glm::vec3 from, to;
    float from_radius, to_radius;

    float distance(glm::vec3 point) const {
        const glm::vec3 way = to - from;
        const float share = std::clamp(glm::dot(point - from, way) / glm::dot(way, way), 0.0F, 1.0F);
        return glm::distance(point, from + share * way) - (from_radius + share * (to_radius - from_radius));
    }
};

std::vector<Capsule> capsules_of(const HandJoints& hand) {
    std::vector<Capsule> capsules;
    for (const float x : {-0.007F, 0.008F})
        capsules.push_back({1, true, {x, -0.002F, 0.018F}, {x, -0.002F, -0.006F}, 0.0165F, 0.0155F});
    for (const Finger finger : all_fingers) {
        for (std::size_t bone = first_joint(finger); bone < HandJoints::tip_index(finger); ++bone) {
            const Joint& from = hand.joints[bone];
            const Joint& to = hand.joints[bone + 1];
            capsules.push_back({static_cast<std::uint8_t>(bone), bone == first_joint(finger), from.pose.position,
                                to.pose.position, from.radius, to.radius});
        }
    }
    return capsules;
}

float smooth_min(float first, float second, float blend) {
    const float overlap = std::max(blend - std::abs(first - second), 0.0F) / blend;
    return std::min(first, second) - overlap * overlap * blend / 4;
}

class Flesh {
public:
    float distance(glm::vec3 point) const {
        float palm = 1.0F;
        float fingers = 1.0F;
        for (const Capsule& capsule : capsules_) {
            const float distance = capsule.distance(point);
            capsule.is_palm ? palm = smooth_min(palm, distance, palm_blend) : fingers = std::min(fingers, distance);
        }
        return smooth_min(palm, fingers, web_blend);
    }

    /// Of the skin that is nearest to a point.
    HandSurface::Vertex vertex_near(glm::vec3 point) const {
        for (int step = 0; step < 2; ++step) point -= normal(point) * distance(point);

        std::array<std::pair<float, std::uint8_t>, HandJoints::count> nearest;
        nearest.fill({1.0F, 1});
        for (const Capsule& capsule : capsules_)
            nearest[capsule.bone] = {std::min(nearest[capsule.bone].first, capsule.distance(point)), capsule.bone};
        std::ranges::partial_sort(nearest, nearest.begin() + 4);

        // Less the fourth one's weight, so that a bone comes and goes without a crease.
        const auto weight = [&](std::size_t rank) {
            return std::exp((nearest[0].first - nearest[rank].first) / weight_reach);
        };
        const glm::vec3 weights = glm::vec3(weight(0), weight(1), weight(2)) - 0.99F * weight(3);
        return {point,
                normal(point),
                {nearest[0].second, nearest[1].second, nearest[2].second},
                weights / (weights.x + weights.y + weights.z)};
    }

private:
    glm::vec3 normal(glm::vec3 point) const {
        glm::vec3 slope(0.0F);
        for (const glm::vec3 corner : {glm::vec3(1, 1, 1), {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}})
            slope += corner * distance(point + 0.001F * corner);
        return glm::normalize(slope);
    }

    std::vector<Capsule> capsules_ = capsules_of(rest_hand());
};

constexpr glm::ivec3 strides{1, grid_size.x, grid_size.x* grid_size.y};

glm::vec3 point_of(int node) {
    return grid_corner + cell * glm::vec3(node % strides.y, node / strides.y % grid_size.y, node / strides.z);
}

HandSurface make_surface() {
    const Flesh flesh;
    const int count = strides.z * grid_size.z;
    std::vector<bool> is_inside(count);
    for (int node = 0; node < count; ++node) {
        // No node of this row that is nearer than the skin can be inside.
        const float distance = flesh.distance(point_of(node));
        is_inside[node] = distance < 0.0F;
        if (distance > 0.0F)
            node += std::min(static_cast<int>(0.8F * distance / cell), grid_size.x - 1 - node % grid_size.x);
    }

    HandSurface surface;
    std::vector<int> vertex_in(count, -1);  // By the lowest node of a cell.
    const auto vertex = [&](int lowest) {
        if (vertex_in[lowest] < 0) {
            vertex_in[lowest] = static_cast<int>(surface.vertices.size());
            surface.vertices.push_back(flesh.vertex_near(point_of(lowest) + cell / 2));
        }
        return static_cast<std::uint32_t>(vertex_in[lowest]);
    };

    // Each edge of the grid that crosses the skin gives a quad, between the four cells round it.
    for (int node = 2 * strides.z; node < count - strides.z; ++node) {
        for (int axis = 0; axis < 3; ++axis) {
            if (is_inside[node] == is_inside[node + strides[axis]]) continue;
            const int u = strides[(axis + (is_inside[node] ? 1 : 2)) % 3];
            const int v = strides[(axis + (is_inside[node] ? 2 : 1)) % 3];
            const std::array quad{vertex(node - u - v), vertex(node - v), vertex(node), vertex(node - u)};
            surface.indices.insert(surface.indices.end(), {quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
        }
    }
    return surface;
}

}  // namespace

const HandSurface& hand_surface() {
    static const auto* const surface = new HandSurface(make_surface());
    return *surface;
}

}  // namespace vergence::detail
