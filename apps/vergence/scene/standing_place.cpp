#include "scene/standing_place.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/enclosure.hpp"
#include "scene/survey.hpp"

namespace viewer {
namespace {

constexpr std::size_t most_candidates = 160;  // from each survey
constexpr int rough_directions = 16;
constexpr int fine_directions = 64;

// In metres.
constexpr float narrowest_room = 1.2F;
constexpr float narrowest_ground = 3.0F;
constexpr float knee_height = 0.5F;
constexpr float elbow_room = 0.9F;
constexpr float ample_room = 15.0F;
constexpr float farthest_wall = 30.0F;

float yaw_of_step(int step, int steps) {
    return 2.0F * std::numbers::pi_v<float> * static_cast<float>(step) / static_cast<float>(steps);
}

glm::vec3 heading(float yaw) { return {-std::sin(yaw), 0.0F, -std::cos(yaw)}; }
glm::vec3 raised(glm::vec3 point, float height) { return {point.x, point.y + height, point.z}; }
glm::vec3 flattened(glm::vec3 vector) { return {vector.x, 0.0F, vector.z}; }

/// Where most of the vertices are, with a margin: the house, and not the kilometre of lawn around it.
Bounds find_core(const Scene& scene, const Bounds& bounds) {
    constexpr std::size_t samples = 2000;
    std::size_t total = 0;
    for (const Instance& instance : scene.instances) total += scene.meshes[instance.mesh].vertices.size();
    const std::size_t stride = total / samples + 1;

    std::array<std::vector<float>, 3> coordinates;
    std::size_t next = 0;
    for (const Instance& instance : scene.instances) {
        const std::vector<Vertex>& vertices = scene.meshes[instance.mesh].vertices;
        for (; next < vertices.size(); next += stride) {
            const glm::vec4 point = instance.transform * glm::vec4(vertices[next].position, 1.0F);
            for (int axis = 0; axis < 3; ++axis) coordinates[axis].push_back(point[axis]);
        }
        next -= vertices.size();
    }

    constexpr float margin = 3.0F;
    Bounds core;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<float>& sorted = coordinates[axis];
        std::ranges::sort(sorted);
        const std::size_t outliers = sorted.size() / 8;
        core.min[axis] = std::max(sorted[outliers] - margin, bounds.min[axis]);
        core.max[axis] = std::min(sorted[sorted.size() - 1 - outliers] + margin, bounds.max[axis]);
        if (core.min[axis] > core.max[axis]) return bounds;  // Most vertices are the enclosure's.
    }
    return core;
}

/// A place has ground over much of its plan, or floors under much of what is built. A statue, a ship or an aircraft
/// has neither, however large it is.
bool is_place(const Survey& found) {
    const auto share = [](int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); };
    return found.hit_anything > 0 &&
           (share(found.hit_ground, found.lines) >= 0.35F || share(found.hit_inside_out, found.lines) >= 0.8F ||
            share(found.hit_room_or_base, found.hit_anything) >= 0.3F);
}

/// What is seen by turning round on one spot.
struct Outlook {
    std::vector<float> room;  ///< Metres that are free at eye and knee, for equal steps of yaw.
    float walls = 0.0F;       ///< The share of directions with something at eye height.
    float backs = 0.0F;       ///< The share where that is a back face, as from within a solid.
    float undrawn = 0.0F;     ///< The share where it is one that is culled.
};

Outlook look_around(Probe& probe, glm::vec3 feet, int directions) {
    Outlook outlook;
    const float share = 1.0F / static_cast<float>(directions);
    for (int step = 0; step < directions; ++step) {
        const vergence::Ray gaze{raised(feet, eye_height), heading(yaw_of_step(step, directions))};
        float room = std::min(probe.distance_to_edge(gaze), ample_room);
        if (const auto hit = probe.cast(gaze, farthest_wall)) {
            room = std::min(room, hit->distance);
            if (hit->normal.y < level_enough) outlook.walls += share;
            if (!hit->front) outlook.backs += share;
            if (!probe.is_drawn(*hit)) outlook.undrawn += share;
        }
        // What is low can be seen over, so it takes only half of the room behind it.
        const auto low = probe.cast({raised(feet, knee_height), gaze.direction}, room);
        if (low && low->normal.y < level_enough) {
            room = low->distance < elbow_room ? low->distance : std::midpoint(room, low->distance);
        }
        outlook.room.push_back(room);
    }
    return outlook;
}

/// The room over the 90 degrees around one direction, its middle counting most. The geometric mean will not have
/// a near wall made up for by one long view through a door.
float room_ahead(const Outlook& outlook, int step) {
    const auto directions = static_cast<int>(outlook.room.size());
    const int spread = directions / 8;
    float sum = 0.0F;
    float weights = 0.0F;
    for (int offset = -spread; offset <= spread; ++offset) {
        const auto weight = static_cast<float>(1 + spread - std::abs(offset));
        sum += weight * std::log(outlook.room[(step + offset + directions) % directions] + 0.01F);
        weights += weight;
    }
    return std::exp(sum / weights);
}

struct Facing {
    float yaw = 0.0F;
    float worth = 0.0F;
};

/// In the open there is room every way, so the way towards the core of the scene is worth more.
Facing best_facing(const Outlook& outlook, glm::vec3 to_core) {
    const glm::vec3 pull = (1.0F - outlook.walls) * flattened(to_core) / (glm::length(flattened(to_core)) + 1.0F);
    const auto directions = static_cast<int>(outlook.room.size());
    Facing best;
    for (int step = 0; step < directions; ++step) {
        const float yaw = yaw_of_step(step, directions);
        const float worth = room_ahead(outlook, step) * (1.0F + 0.7F * glm::dot(heading(yaw), pull));
        if (worth > best.worth * 1.001F) best = {yaw, worth};
    }
    return best;
}

/// How good a start a floor makes, but for its footing. 0 rules it out.
float rate(Probe& probe, const Floor& floor, const Bounds& core) {
    const Outlook outlook = look_around(probe, floor.point, rough_directions);
    const float width = std::min(probe.bounds().size().x, probe.bounds().size().z);
    const bool walled = outlook.walls >= 0.5F;
    if (outlook.undrawn > 0.75F) return 0.0F;
    if (!walled && !floor.ground && !floor.covered) return 0.0F;
    if (width < narrowest_ground && !(walled && floor.covered)) return 0.0F;  // a shelf, unless it is a corridor

    const glm::vec3 to_core = core.centre() - floor.point;
    const float clearance = std::min(std::ranges::min(outlook.room) / elbow_room, 1.0F);
    const float mean_room = std::reduce(outlook.room.begin(), outlook.room.end()) / rough_directions;
    const float space = clearance * clearance * std::sqrt(mean_room * best_facing(outlook, to_core).worth);
    const float indoors = (0.03F + std::pow(outlook.walls, 3.0F)) * (floor.covered ? 2.0F : 1.0F);
    const float sound = std::pow(1.05F - outlook.backs, 2.0F) * (floor.ground ? 1.0F : 0.6F);
    const float remoteness = glm::length(flattened(to_core)) / glm::length(flattened(core.size()));
    return space * indoors * sound / (1.0F + remoteness * remoteness);
}

/// 1 for a floor that goes on all round; far less for a ledge, a table or a bed.
float rate_footing(Probe& probe, const Floor& floor) {
    constexpr int directions = 8;
    constexpr float highest_step = 0.25F;
    constexpr float highest_furniture = 1.5F;
    const glm::vec3 eye = raised(floor.point, eye_height);
    float footing = 1.0F;
    for (int step = 0; step < directions; ++step) {
        const glm::vec3 direction = heading(yaw_of_step(step, directions));
        for (const float radius : {0.4F, 1.0F, 2.0F, 3.0F}) {
            if (probe.cast({eye, direction}, radius)) break;
            const auto below = probe.cast({eye + radius * direction, straight_down});
            const float drop = below ? glm::dot(floor.point - below->point, floor.normal) : farthest_wall;
            if (drop <= highest_step) continue;
            if (drop < highest_furniture || radius <= 1.0F) footing *= 0.6F;
            break;
        }
    }
    return footing;
}

struct Candidate {
    Floor floor;
    float rating = 0.0F;
};

void add_candidates(std::vector<Candidate>& candidates, Probe& probe, const Survey& found, const Bounds& core) {
    const std::size_t count = std::min(found.floors.size(), most_candidates);
    for (std::size_t i = 0; i < count; ++i) {
        // Even steps would fall in with the grid or the storeys, and miss whole rows of them.
        const std::size_t start = i * found.floors.size() / count;
        const std::size_t end = (i + 1) * found.floors.size() / count;
        const double jitter = std::fmod(static_cast<double>(i) * std::numbers::phi, 1.0);
        const Floor& floor = found.floors[start + static_cast<std::size_t>(jitter * static_cast<double>(end - start))];
        candidates.push_back({floor, rate(probe, floor, core)});
    }
}

bool could_hold_user(const Bounds& bounds) {
    const glm::vec3 size = bounds.size();
    return !bounds.empty() && std::min(size.x, size.z) >= narrowest_room &&
           std::max(size.x, size.z) >= 2.0F * narrowest_room;
}

std::optional<vergence::Pose> best_place_within(const Bounds& bounds, const Scene& scene, const RayCaster& caster,
                                                bool only_indoors) {
    const glm::vec3 size = bounds.size();
    Probe probe(scene, caster, bounds);
    const Bounds core = find_core(scene, bounds);
    const Survey whole = survey(probe, bounds);
    const bool core_is_small = core.size().x * core.size().z < 0.5F * size.x * size.z;
    const Survey close = core_is_small ? survey(probe, core) : Survey{};
    // One stray object far away leaves the coarse grid with too little to judge by.
    if (!is_place(core_is_small && whole.hit_anything < whole.lines / 30 ? close : whole)) return std::nullopt;

    std::vector<Candidate> candidates;
    add_candidates(candidates, probe, whole, core);
    add_candidates(candidates, probe, close, core);
    std::ranges::sort(candidates, std::greater(), &Candidate::rating);
    Candidate best;
    for (const Candidate& candidate : candidates) {
        if (candidate.rating <= best.rating) break;  // footing can only lower a rating
        const float rating = candidate.rating * rate_footing(probe, candidate.floor);
        if (rating > best.rating) best = {candidate.floor, rating};
    }
    if (best.rating == 0.0F || probe.exhausted()) return std::nullopt;

    const glm::vec3 feet = best.floor.point;
    const Outlook outlook = look_around(probe, feet, fine_directions);
    if (only_indoors && !(best.floor.covered && outlook.walls > 0.75F)) return std::nullopt;
    return vergence::Pose{feet, vergence::from_yaw(best_facing(outlook, core.centre() - feet).yaw)};
}

}  // namespace

std::optional<vergence::Pose> find_standing_place(const Scene& scene, std::optional<RayCaster>& caster) {
    const Bounds whole = scene.bounds();
    if (!could_hold_user(whole)) return std::nullopt;
    caster.emplace(scene);
    const auto within = [&](std::optional<Bounds> bounds, bool only_indoors) -> std::optional<vergence::Pose> {
        if (!bounds || !could_hold_user(*bounds)) return std::nullopt;
        // The ground that it stands on may be part of the enclosure.
        const Bounds around{bounds->min - glm::vec3(3.0F, knee_height, 3.0F),
                            bounds->max + glm::vec3(3.0F, 0.0F, 3.0F)};
        return best_place_within({glm::max(around.min, whole.min), glm::min(around.max, whole.max)}, scene, *caster,
                                 only_indoors);
    };

    // An enclosure that is lower than a sky is the room itself, unless there is another in it.
    const std::optional<Bounds> enclosed = find_enclosed(scene);
    std::optional<vergence::Pose> place = within(enclosed, !could_be_sky(whole));
    if (!place) place = within(whole, false);
    if (!place && !could_be_sky(whole)) place = within(enclosed, false);
    return place;
}

}  // namespace viewer
