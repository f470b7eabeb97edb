#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <glm/vec3.hpp>

namespace vergence::detail {

/// The skin of `rest_hand()`: one closed surface.
struct HandSurface {
    struct Vertex {
        glm::vec3 position;
        glm::vec3 normal;
        std::array<std::uint8_t, 3> bones;  ///< Each is named by the joint at its start.
        glm::vec3 weights;                  ///< They add up to 1.
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// It is worked out at the first call.
const HandSurface& hand_surface();

}  // namespace vergence::detail
