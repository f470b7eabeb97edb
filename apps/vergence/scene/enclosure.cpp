#include "scene/enclosure.hpp"

#include <array>
#include <numeric>

#include <glm/vector_relational.hpp>

namespace viewer {
namespace {

bool spans(const Bounds& part, const Bounds& whole) {
    const glm::ivec3 axes(glm::greaterThan(part.size(), 0.9F * whole.size()));
    return axes.x + axes.y + axes.z >= 2;
}

/// One for each set of triangles that share corners.
void add_pieces(const Mesh& mesh, const glm::mat4& transform, std::vector<Bounds>& parts) {
    std::vector<std::uint32_t> leaders(mesh.vertices.size());
    std::iota(leaders.begin(), leaders.end(), 0U);
    const auto leader_of = [&](std::uint32_t vertex) {
        while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
        return vertex;
    };
    const auto place_of = [&](std::uint32_t vertex) {
        const glm::vec3& point = mesh.vertices[vertex].position;
        return std::array{point.x, point.y, point.z};
    };
    std::vector<std::uint32_t> by_place = leaders;
    std::ranges::sort(by_place, {}, place_of);
    for (std::size_t i = 1; i < by_place.size(); ++i) {
        if (place_of(by_place[i]) == place_of(by_place[i - 1])) leaders[by_place[i]] = leaders[by_place[i - 1]];
    }
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const std::uint32_t first = leader_of(mesh.indices[i - i % 3]);
        leaders[leader_of(mesh.indices[i])] = first;
    }
    std::vector<Bounds> pieces(leaders.size());
    for (std::uint32_t i = 0; i < pieces.size(); ++i)
        pieces[leader_of(i)].include(transform * glm::vec4(mesh.vertices[i].position, 1.0F));
    std::ranges::remove_copy_if(pieces, std::back_inserter(parts), &Bounds::empty);
}

std::optional<Bounds> enclosed_among(std::vector<Bounds> parts, Bounds whole) {
    std::optional<Bounds> enclosed;
    constexpr int most_skies = 3;
    for (int layer = 0; layer < most_skies && (layer == 0 || could_be_sky(whole)); ++layer) {
        std::erase_if(parts, [&](const Bounds& part) { return spans(part, whole); });
        Bounds inner;
        for (const Bounds& part : parts) inner.include(part);
        if (inner.empty() || inner.max.y >= whole.max.y) break;
        enclosed = whole = inner;
    }
    return enclosed;
}

}  // namespace

bool could_be_sky(const Bounds& bounds) { return bounds.size().y > std::max(20.0F, 0.4F * bounds.longest_side()); }

std::optional<Bounds> find_enclosed(const Scene& scene) {
    const Bounds whole = scene.bounds();
    std::vector<Bounds> parts;
    parts.reserve(scene.instances.size());
    for (const Instance& instance : scene.instances) parts.push_back(scene.bounds_of(instance));
    if (const auto enclosed = enclosed_among(parts, whole); enclosed || !could_be_sky(whole)) return enclosed;

    // The sky may share a mesh with what it encloses.
    const auto largest = std::ranges::max_element(parts, {}, &Bounds::longest_side);
    const Instance& instance = scene.instances[largest - parts.begin()];
    if (!spans(*largest, whole)) return std::nullopt;
    parts.erase(largest);
    add_pieces(scene.meshes[instance.mesh], instance.transform, parts);
    return enclosed_among(std::move(parts), whole);
}

}  // namespace viewer
