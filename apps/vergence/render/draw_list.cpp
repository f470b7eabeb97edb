#include "render/draw_list.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace viewer {
namespace {

constexpr std::uint32_t distance_steps = 1024;

/// Each is about a fifth farther than the last. The bits of a positive float rise with its logarithm.
std::uint32_t step_of(float distance) { return (std::bit_cast<std::uint32_t>(distance) >> 21U) % distance_steps; }

/// Cut-outs go last, as they weaken early depth tests. Then come steps in distance, and within a step, draws that
/// share their state.
std::uint64_t opaque_order(const DrawCall& draw, float distance) {
    const std::uint64_t cut_out = (draw.variant & variant::cut_out) != 0;
    const std::uint64_t step = step_of(distance);
    return cut_out << 63U | step << 52U | std::uint64_t{draw.variant} << 32U | draw.mesh->material;
}

std::uint64_t blended_order(float distance) { return ~std::bit_cast<std::uint32_t>(distance); }

glm::mat4 affine_product(const glm::mat4& outer, const glm::mat4& inner) {
    const auto turned = [&](glm::vec4 v) { return outer[0] * v.x + outer[1] * v.y + outer[2] * v.z; };
    return {turned(inner[0]), turned(inner[1]), turned(inner[2]), turned(inner[3]) + outer[3]};
}

/// Ties keep the order in which they were added, so that surfaces in one plane do not flicker.
void sort(std::vector<DrawCall>& draws) {
    std::sort(draws.begin(), draws.end(), [](const DrawCall& a, const DrawCall& b) {
        return std::tie(a.order, a.first_instance, a.first_index) < std::tie(b.order, b.first_instance, b.first_index);
    });
}

}  // namespace

void DrawList::clear() {
    scenes_.clear();
    opaque_.clear();
    blended_.clear();
    rows_.clear();
    instances_.clear();
    deformed_.clear();
    deformed_count_ = 0;
}

void DrawList::arrange(const vergence::Stereo& stereo) {
    aim(stereo);
    const auto by_scene = [](const PlacedScene& a, const PlacedScene& b) {
        return std::tie(a.scene->serial, a.transform) < std::tie(b.scene->serial, b.transform);
    };
    if (!std::is_sorted(scenes_.begin(), scenes_.end(), by_scene)) {
        std::sort(scenes_.begin(), scenes_.end(), by_scene);
    }
    for (auto first = scenes_.begin(); first != scenes_.end();) {
        const auto last =
            std::find_if(first, scenes_.end(), [&](const PlacedScene& next) { return next.scene != first->scene; });
        for (const GpuMesh& mesh : first->scene->meshes) add_mesh(mesh, {first, last});
        first = last;
    }
    sort(opaque_);
    sort(blended_);
}

void DrawList::write_instances(InstanceRows* destination) const {
    for (const std::uint32_t rows : instances_) *destination++ = rows_[rows];
}

void DrawList::write_deformed(PackedVertex* vertices, VertexExtras* extras) const {
    for (const auto& [mesh, bits] : deformed_) {
        const std::size_t count = mesh->vertices.size();
        pack_vertices(*mesh, {vertices, count});
        if (has_extras(bits)) pack_extras(*mesh, {extras, count});
        vertices += count;
        extras += count;
    }
}

void DrawList::aim(const vergence::Stereo& stereo) {
    culler_ = stereo.culler;
    head_ = 0.5F * (stereo.views[0].pose.position + stereo.views[1].pose.position);
    unit_ = stereo.depth_range.nearest;
    for (std::size_t eye = 0; eye < cameras_.size(); ++eye) {
        const vergence::View& view = stereo.views[eye];
        const glm::vec3 position = (view.pose.position - head_) / unit_;
        glm::mat4 to_eye = view.view_matrix;
        // Dividing a whole clip position by the unit changes nothing, and leaves only this column to scale.
        to_eye[3] = glm::vec4(glm::mat3(to_eye) * -position, 1.0F / unit_);
        const glm::mat4 to_clip = view.projection * to_eye;
        cameras_[eye] = {to_clip, glm::inverse(to_clip), glm::vec4(position, 1.0F)};
    }
}

// It runs for every copy of every mesh, so all that it calls is inlined.
[[gnu::flatten]] void DrawList::add_mesh(const GpuMesh& mesh, std::span<const PlacedScene> scenes) {
    const GpuScene& scene = *scenes.front().scene;
    const Posture* posture = scenes.front().posture;
    DrawCall draw{.scene = &scene, .mesh = &mesh, .index_count = mesh.whole.index_count, .variant = mesh.variant};
    const bool is_deformed = posture != nullptr && !posture->meshes[mesh.source].vertices.empty();
    if (is_deformed) draw.first_deformed = static_cast<std::int32_t>(deformed_count_);

    const Bounds& bounds = is_deformed ? posture->meshes[mesh.source].bounds : mesh.whole.bounds;
    const std::vector<glm::mat4>& transforms = posture != nullptr ? posture->transforms : scene.transforms;
    const std::size_t seen_before = rows_.size();
    for (const PlacedScene& placed : scenes) {
        for (const std::uint32_t instance : mesh.instances)
            add_copy(draw, bounds, affine_product(*placed.transform, transforms[instance]));
    }
    if (is_deformed && rows_.size() > seen_before) {
        deformed_count_ += deformed_.emplace_back(&posture->meshes[mesh.source], mesh.variant).first->vertices.size();
    }
    for (const bool mirrored : {false, true}) {
        std::vector<Copy>& copies = copies_[mirrored];
        if (copies.empty()) continue;
        draw.variant = mesh.variant | (mirrored ? variant::mirrored : 0);
        draw.first_instance = static_cast<std::uint32_t>(instances_.size());
        draw.instance_count = static_cast<std::uint32_t>(copies.size());
        push(draw, std::ranges::min_element(copies, {}, &Copy::distance)->distance);
        add_nearest_first(copies);
        copies.clear();
    }
}

void DrawList::add_copy(DrawCall draw, const Bounds& in_mesh, const glm::mat4& transform) {
    const Bounds bounds = in_mesh.transformed(transform);
    if (!culler_.sees_box(bounds.min, bounds.max)) return;
    const auto rows = static_cast<std::uint32_t>(rows_.size());
    rows_.push_back(to_head_space(transform));
    const bool mirrored = mirrors(transform);
    const float distance = distance_to(bounds, draw.variant);

    // A copy that looks small is seldom cut by the edge of the view, so its chunks are not worth their draws.
    const bool whole =
        draw.mesh->chunks.size() == 1 || draw.first_deformed >= 0 || distance > glm::length(bounds.size());
    if (whole && (draw.variant & variant::blended) == 0) {
        copies_[mirrored].push_back({distance, rows});
        return;
    }
    if (mirrored) draw.variant |= variant::mirrored;
    draw.first_instance = static_cast<std::uint32_t>(instances_.size());
    draw.instance_count = 1;
    instances_.push_back(rows);
    if (whole) {
        push(draw, distance);
    } else {
        add_chunks(draw, transform);
    }
}

// Opaque neighbours that are about as far away share a draw.
void DrawList::add_chunks(DrawCall draw, const glm::mat4& transform) {
    DrawCall* last = nullptr;
    for (const Chunk& chunk : draw.mesh->chunks) {
        const Bounds part = chunk.bounds.transformed(transform);
        if (!culler_.sees_box(part.min, part.max)) {
            last = nullptr;
            continue;
        }
        const float distance = distance_to(part, draw.variant);
        if (last != nullptr && last->order == opaque_order(draw, distance)) {
            last->index_count += chunk.index_count;
            continue;
        }
        draw.first_index = chunk.first_index;
        draw.index_count = chunk.index_count;
        push(draw, distance);
        if ((draw.variant & variant::blended) == 0) last = &opaque_.back();
    }
}

// By counting, since steps of distance are order enough.
void DrawList::add_nearest_first(std::span<const Copy> copies) {
    const auto [nearest, farthest] =
        std::ranges::minmax_element(copies, {}, [](const Copy& copy) { return step_of(copy.distance); });
    const std::uint32_t first_step = step_of(nearest->distance);
    std::array<std::uint32_t, distance_steps> storage;
    const std::span places = std::span(storage).first(step_of(farthest->distance) - first_step + 1);
    std::ranges::fill(places, 0);
    for (const Copy& copy : copies) ++places[step_of(copy.distance) - first_step];

    auto end = static_cast<std::uint32_t>(instances_.size());
    for (std::uint32_t& place : places) {
        const std::uint32_t count = std::exchange(place, end);
        end += count;
    }
    instances_.resize(end);
    for (const Copy& copy : copies) instances_[places[step_of(copy.distance) - first_step]++] = copy.rows;
}

void DrawList::push(DrawCall draw, float distance) {
    const bool blends = (draw.variant & variant::blended) != 0;
    draw.order = blends ? blended_order(distance) : opaque_order(draw, distance);
    (blends ? blended_ : opaque_).push_back(draw);
}

InstanceRows DrawList::to_head_space(const glm::mat4& transform) const {
    const auto row = [&](int i) {
        return glm::vec4(transform[0][i], transform[1][i], transform[2][i], transform[3][i] - head_[i]) / unit_;
    };
    return {row(0), row(1), row(2)};
}

// What hides other things is ordered by its nearest point, and what is seen through by its middle.
float DrawList::distance_to(const Bounds& bounds, Variant bits) const {
    return glm::distance(head_, bits & variant::blended ? bounds.centre() : glm::clamp(head_, bounds.min, bounds.max));
}

}  // namespace viewer
