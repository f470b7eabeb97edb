#include "shapes/solids.hpp"

namespace vergence {

using namespace detail;

void add_arm(TriangleMesh& mesh, const Arm& arm) {
    constexpr Paint cloth{{0.045F, 0.075F, 0.13F}};
    constexpr float elbow_radius = 0.044F;

    // Radii are in metres, and heights are shares of the bone, from its lower end.
    static const auto* const forearm = new TriangleMesh(
        lathe({{0, 0.02F}, {0.03F, 0.02F}, {0.033F, 0.04F}, {0.034F, 0.2F}, {0.043F, 0.7F}, {0.042F, 1}}, 16));
    static const auto* const upper_arm =
        new TriangleMesh(lathe({{0.042F, 0}, {0.049F, 0.45F}, {0.05F, 0.95F}, {0.035F, 1.08F}, {0, 1.12F}}, 16));

    add_part(mesh, *forearm, between(arm.wrist.position, arm.elbow, 1.0F), cloth);
    add_part(mesh, ball(), {{arm.elbow}, glm::vec3(elbow_radius)}, cloth);
    add_part(mesh, *upper_arm, between(arm.elbow, arm.shoulder, 1.0F), cloth);
}

}  // namespace vergence
