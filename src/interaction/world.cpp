#include "interaction/world.hpp"

#include "base/call_scope.hpp"

namespace vergence::detail {
namespace {

/// False if it threw, or could not be called.
template <class Query>
bool ask(Query query) {
    return CallScope::may_call_back() && call_back(query);
}

}  // namespace

std::optional<SurfaceHit> World::cast(const Rig& rig, glm::vec3 from, glm::vec3 to) const {
    const float length = glm::distance(from, to);
    if (!queries_.cast || !(length > 0.0F)) return std::nullopt;
    const Ray ray = rig.to_world(Ray{from, (to - from) / length});
    std::optional<SurfaceHit> hit;
    const bool answered = ask([&] { hit = queries_.cast(ray, length * rig.world_per_metre()); });
    if (answered && (!hit || (is_finite(hit->point) && is_finite(hit->normal)))) return hit;
    ++failed_casts_;
    return std::nullopt;
}

Contact World::overlap(const Rig& rig, glm::vec3 centre, float radius) const {
    std::optional<Contact> contact;
    if (queries_.overlap)
        ask([&] { contact = queries_.overlap(rig.to_world(centre), radius * rig.world_per_metre()); });
    return contact && contact->object != 0 ? *contact : Contact{};
}

std::optional<Pose> World::pose_of(ObjectId object) const {
    std::optional<Pose> pose;
    if (queries_.pose_of) ask([&] { pose = queries_.pose_of(object); });
    return pose && is_valid(*pose) ? pose : std::nullopt;
}

}  // namespace vergence::detail

namespace vergence {

WorldQueries level_floor(glm::vec3 up) {
    return {.cast = [up = glm::normalize(up)](const Ray& ray, float reach) -> std::optional<SurfaceHit> {
        const float height = glm::dot(ray.origin, up);
        const float distance = -height / glm::dot(ray.direction, up);
        if (!(height >= 0.0F && distance >= 0.0F && distance <= reach)) return std::nullopt;
        return SurfaceHit{ray.origin + distance * ray.direction, up};
    }};
}

}  // namespace vergence
