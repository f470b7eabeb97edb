#include "scene/animation.hpp"

namespace viewer {

glm::dmat4 NodeState::to_parent() const {
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = glm::dvec4(translation, 1.0);
    return matrix;
}

void Skin::find_matrices(std::span<const Node> nodes, std::vector<glm::mat4>& matrices) const {
    matrices.clear();
    for (std::size_t i = 0; i < joints.size(); ++i) {
        glm::dmat4 matrix = nodes[joints[i]].to_world * inverse_binds[i];
        matrix[3] -= glm::dvec4(anchor, 0.0);
        matrices.emplace_back(matrix);
    }
}

}  // namespace viewer
