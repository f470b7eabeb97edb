#include "scene/scene.hpp"

namespace viewer {

Bounds Scene::bounds_of(const Instance& instance) const {
    return meshes[instance.mesh].bounds.transformed(instance.transform);
}

Bounds Scene::bounds() const {
    Bounds all;
    for (const Instance& instance : instances) {
        if (glm::mat3(instance.transform) != glm::mat3(0.0F))
            all.include(bounds_of(instance));  // Scale 0 hides a part.
    }
    return all;
}

void Scene::scale(float factor) {
    const glm::mat4 scaling{glm::mat3(factor)};
    for (Instance& instance : instances) instance.transform = scaling * instance.transform;
    animation.to_scene = glm::dmat4(scaling) * animation.to_scene;
    origin *= factor;
}

}  // namespace viewer
