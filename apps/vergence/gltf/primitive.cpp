#include "gltf/primitive.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "gltf/limits.hpp"

namespace viewer::gltf {
namespace {

constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();

std::string numbered(std::string_view name, std::uint32_t set) { return std::string(name) + std::to_string(set); }

std::uint64_t declared_count(Json reference) {
    return reference ? reference.follow("accessors").required("count").integer() : 0;
}

glm::vec2& uv_of(Vertex& vertex, std::size_t slot) { return slot == 0 ? vertex.uv0 : vertex.uv1; }

}  // namespace

PrimitiveSize measure_primitive(Json primitive) {
    const Mode mode = read_mode(primitive);
    const std::uint64_t positions = declared_count(primitive.required("attributes")["POSITION"]);
    if (positions == 0) return {};
    limits::vertices.check(positions);
    const std::uint64_t listed = primitive["indices"] ? declared_count(primitive["indices"]) : positions;
    const std::uint64_t shapes = count_shapes(mode, listed);
    return {std::min(positions, listed), shapes * corners_of(topology_of(mode)), shapes};
}

std::uint32_t count_joint_sets(Json primitive) {
    std::uint32_t sets = 0;
    while (primitive["attributes"][numbered("JOINTS_", sets)]) ++sets;
    return sets;
}

Mesh PrimitiveReader::read(Json primitive, std::span<const std::uint32_t> uv_sets, const RestPose& pose,
                           Deformation& deformation) {
    primitive_ = primitive;
    element_count_ = declared_count(primitive["attributes"]["POSITION"]);
    draco_ = {};
    Mode mode = read_mode(primitive);
    if (primitive["extensions"]["KHR_draco_mesh_compression"]) {
        const std::uint64_t declared = std::max<std::uint64_t>(element_count_, declared_count(primitive["indices"]));
        draco_ = decode_draco(primitive, declared, buffers_, job_);
        if (draco_.attributes.contains("POSITION")) element_count_ = draco_.attributes["POSITION"].count;
        if (draco_.indices) mode = Mode::triangles;
    }
    // Reading the positions first shows that their count is real, before anything is sized by it.
    const Accessor positions = *attribute("POSITION");
    if (positions.width != 3) primitive["attributes"]["POSITION"].refuse("should be a VEC3");

    Mesh mesh{.topology = topology_of(mode), .indices = unroll(mode, read_indices())};
    if (mesh.indices.empty()) primitive.refuse("holds less than its accessors say");
    renumber(mesh.indices);
    mesh.vertices.reserve(elements_.size());
    for (const std::uint32_t element : elements_) mesh.vertices.push_back({.position = positions.vector(element)});

    read_attributes(mesh.vertices, uv_sets);
    pose_mesh(mesh, uv_sets, pose, deformation);
    finish(mesh);
    return mesh;
}

std::optional<Accessor> PrimitiveReader::attribute(std::string_view name) {
    const Json reference = primitive_["attributes"][name];
    if (!reference) return std::nullopt;
    job_.advance();
    const auto decoded = draco_.attributes.find(name);
    return checked(decoded != draco_.attributes.end() ? decoded->second : read_accessor(reference, buffers_, job_),
                   reference);
}

Accessor PrimitiveReader::checked(Accessor values, Json reference) const {
    if (values.count < element_count_) reference.refuse("has fewer elements than POSITION");
    return values;
}

std::vector<std::uint32_t> PrimitiveReader::read_indices() {
    const Json reference = primitive_["indices"];
    if (!reference && !draco_.indices) {
        std::vector<std::uint32_t> in_order(element_count_);
        std::iota(in_order.begin(), in_order.end(), 0U);
        return in_order;
    }
    const Accessor source = draco_.indices ? *draco_.indices : read_accessor(reference, buffers_, job_);
    if (!source.holds_indices()) reference.refuse("should be unsigned SCALAR integers");
    std::vector<std::uint32_t> indices(source.count);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[i] = source.index(i);
        if (indices[i] < element_count_) continue;
        primitive_.refuse("has the index " + std::to_string(indices[i]) + ", but only " +
                          std::to_string(element_count_) + " vertices");
    }
    return indices;
}

void PrimitiveReader::renumber(std::span<std::uint32_t> indices) {
    if (new_numbers_.size() < element_count_) new_numbers_.resize(element_count_, unused);
    elements_.clear();
    for (std::uint32_t& index : indices) {
        if (new_numbers_[index] == unused) {
            new_numbers_[index] = static_cast<std::uint32_t>(elements_.size());
            elements_.push_back(index);
        }
        index = new_numbers_[index];
    }
    for (const std::uint32_t element : elements_) new_numbers_[element] = unused;
}

void PrimitiveReader::read_attributes(std::span<Vertex> vertices, std::span<const std::uint32_t> uv_sets) {
    if (const auto normals = attribute("NORMAL")) {
        for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i].normal = normals->vector(elements_[i]);
        if (const auto tangents = attribute("TANGENT")) {
            for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i].tangent = tangents->vector(elements_[i]);
        }
    }
    for (std::size_t slot = 0; slot < uv_sets.size(); ++slot) {
        const auto uvs = attribute(numbered("TEXCOORD_", uv_sets[slot]));
        if (!uvs) continue;
        for (std::size_t i = 0; i < vertices.size(); ++i) uv_of(vertices[i], slot) = uvs->vector(elements_[i]);
    }
    if (auto colors = attribute("COLOR_0")) {
        colors->normalized = true;  // integer colours always are, though exporters forget to say so
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            vertices[i].color = to_vertex_color(colors->vector(elements_[i], glm::vec4(1.0F)));
        }
    }
}

std::vector<Morph> PrimitiveReader::read_morphs(std::uint32_t target, std::span<const std::uint32_t> uv_sets) {
    std::vector<std::string> names{"POSITION", "NORMAL", "TANGENT", "COLOR_0"};  // As in `Morph::Attribute`.
    for (const std::uint32_t set : uv_sets) names.push_back(numbered("TEXCOORD_", set));
    std::vector<Morph> morphs;
    for (std::size_t which = 0; which < names.size(); ++which) {
        const Json reference = primitive_["targets"].item(target)[names[which]];
        if (!reference || !primitive_["attributes"][names[which]]) continue;
        job_.advance();
        const Accessor offsets = checked(read_accessor(reference, buffers_, job_), reference);
        Morph& morph = morphs.emplace_back(Morph{target, static_cast<Morph::Attribute>(which)});
        for (std::uint32_t i = 0; i < elements_.size(); ++i) {
            const glm::vec4 offset = offsets.vector(elements_[i]);
            if (offset != glm::vec4(0.0F)) morph.offsets.emplace_back(i, offset);
        }
    }
    return morphs;
}

std::vector<Influence> PrimitiveReader::read_influences(std::size_t joint_count) {
    const std::uint32_t sets = count_joint_sets(primitive_);
    job_.forecast(sets * elements_.size() * sizeof(Influence));
    std::vector<Influence> influences(sets * elements_.size());
    for (std::uint32_t set = 0; set < sets; ++set) {
        const auto weights = attribute(numbered("WEIGHTS_", set));
        if (!weights) primitive_.refuse("has joints but no weights for them");
        const Accessor joints = *attribute(numbered("JOINTS_", set));
        for (std::size_t i = 0; i < elements_.size(); ++i) {
            Influence& influence = influences[i * sets + set];
            influence.weights = weights->vector(elements_[i]);
            const glm::vec4 numbers = joints.vector(elements_[i]);
            for (int k = 0; k < 4; ++k) {
                if (influence.weights[k] == 0.0F) continue;
                const bool exists = numbers[k] >= 0.0F && numbers[k] < static_cast<float>(joint_count);
                if (!exists) primitive_.refuse("names a joint that its skin lacks");
                influence.joints[k] = static_cast<std::uint32_t>(numbers[k]);
            }
        }
    }
    return influences;
}

void PrimitiveReader::pose_mesh(Mesh& mesh, std::span<const std::uint32_t> uv_sets, const RestPose& pose,
                                Deformation& deformation) {
    if (pose.morphs_change) deformation.vertices = mesh.vertices;
    for (const auto& [target, weight] : pose.morphs) {
        for (Morph& morph : read_morphs(target, uv_sets)) {
            apply_morph(mesh.vertices, morph, weight);
            if (pose.morphs_change) deformation.morphs.push_back(std::move(morph));
        }
    }
    if (pose.joints.empty()) return;
    if (pose.joints_move && !pose.morphs_change) deformation.vertices = mesh.vertices;
    deformation.influences = read_influences(pose.joints.size());

    // No transform is left to tell the renderer that the skeleton was mirrored.
    if (apply_skin(mesh.vertices, deformation.influences, pose.joints) && mesh.topology == Topology::triangles) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    }
}

/// A bad position is fatal. Exporters do write NaN for the other attributes of slivers, so those are mended.
void PrimitiveReader::finish(Mesh& mesh) {
    bool mended = false;
    for (Vertex& vertex : mesh.vertices) {
        if (!glm::all(glm::lessThanEqual(glm::abs(vertex.position), glm::vec3(limits::coordinate)))) {
            primitive_.refuse("has a position that is not finite, or absurdly far away: the limit is 1e12 m");
        }
        for (glm::vec2* uv : {&vertex.uv0, &vertex.uv1}) {
            if (std::isfinite(uv->x) && std::isfinite(uv->y)) continue;
            *uv = glm::vec2(0.0F);
            mended = true;
        }
    }
    finish_mesh(mesh);
    if (mended) job_.warn("some texture coordinates are not finite; they are taken as 0");
}

}  // namespace viewer::gltf
