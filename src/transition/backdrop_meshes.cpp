#include "transition/backdrop_meshes.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "graphics/meshes.hpp"

namespace vergence::detail {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

}  // namespace

std::vector<MeshVertex> floor_grid() {
    constexpr int reach = 8;
    std::vector<MeshVertex> mesh;
    for (const glm::vec2 along : {glm::vec2(1, 0), glm::vec2(0, 1)}) {
        const glm::vec2 across(along.y, along.x);
        for (int line = 1 - reach; line < reach; ++line) {
            add_sheet(mesh, 2, reach, [&](int side, int step) {
                const glm::vec2 middle =
                    across * static_cast<float>(line) + along * static_cast<float>(2 * step - reach);
                const float away = glm::length(middle);
                // Far lines are wider and fainter, and every line fades to its edges, so none shimmers.
                const glm::vec2 place =
                    middle + across * static_cast<float>(side - 1) * (0.012F + 0.0016F * away * away);
                const float strength = side == 1 ? std::pow(std::max(1.0F - away / reach, 0.0F), 2.0F) : 0.0F;
                return MeshVertex{{place.x, 0, place.y}, {}, glm::u8vec4(glm::vec4(255, 255, 255, 255 * strength))};
            });
        }
    }
    return mesh;
}

std::vector<MeshVertex> vignette_ring() {
    constexpr int sides = 32;
    constexpr std::array degrees{24.0F, 31.0F, 38.0F, 90.0F};  // From the middle.
    constexpr std::array<std::uint8_t, 4> alphas{0, 190, 255, 255};
    std::vector<MeshVertex> mesh;
    add_sheet(mesh, sides, degrees.size() - 1, [&](int side, int ring) {
        const float around = 2 * pi * static_cast<float>(side) / sides;
        const float out = glm::radians(degrees[ring]);
        return MeshVertex{{std::sin(out) * glm::vec2(std::cos(around), std::sin(around)), -std::cos(out)},
                          {},
                          {255, 255, 255, alphas[ring]}};
    });
    return mesh;
}

std::vector<MeshVertex> skybox_cube() {
    const auto pitch = [](float angle) { return glm::angleAxis(angle, glm::vec3(1, 0, 0)); };
    std::vector<MeshVertex> mesh;
    for (const glm::quat turn :
         {from_yaw(0), from_yaw(pi), from_yaw(pi / 2), from_yaw(-pi / 2), pitch(pi / 2), pitch(-pi / 2)}) {
        // Rounded, so that faces share their corners exactly and leave no cracks.
        for (const MeshVertex& corner : quad({-1, 1}, {1, -1}, -1.0F))
            mesh.push_back({glm::round(turn * corner.position), corner.uv});
    }
    return mesh;
}

}  // namespace vergence::detail
