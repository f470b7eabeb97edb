#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "gltf/draco.hpp"
#include "gltf/topology.hpp"
#include "scene/scene.hpp"

namespace viewer::gltf {

/// What a primitive says of its size, before any of its data is read.
struct PrimitiveSize {
    std::uint64_t vertices = 0;  ///< At most.
    std::uint64_t indices = 0;   ///< Once unrolled.
    std::uint64_t shapes = 0;
};

PrimitiveSize measure_primitive(Json primitive);

/// How many JOINTS_n attributes there are, from n = 0 with no gap.
std::uint32_t count_joint_sets(Json primitive);

struct MorphWeight {
    std::uint32_t target = 0;
    float weight = 0.0F;
};

/// The pose that a mesh is baked in.
struct RestPose {
    std::span<const MorphWeight> morphs;
    std::span<const glm::mat4> joints;  ///< Empty without a skin.
    bool morphs_change = false;
    bool joints_move = false;
};

/// Turns primitives into meshes. A mesh keeps only the vertices that it uses, since some exporters have all
/// primitives index one array.
class PrimitiveReader {
public:
    PrimitiveReader(Buffers& buffers, Job& job) : buffers_(buffers), job_(job) {}

    /// If the pose changes, `deformation` gets all that it takes to pose the mesh anew.
    Mesh read(Json primitive, std::span<const std::uint32_t> uv_sets, const RestPose& pose, Deformation& deformation);

private:
    std::optional<Accessor> attribute(std::string_view name);
    Accessor checked(Accessor values, Json reference) const;
    std::vector<std::uint32_t> read_indices();
    void renumber(std::span<std::uint32_t> indices);
    void read_attributes(std::span<Vertex> vertices, std::span<const std::uint32_t> uv_sets);
    std::vector<Morph> read_morphs(std::uint32_t target, std::span<const std::uint32_t> uv_sets);
    std::vector<Influence> read_influences(std::size_t joint_count);
    void pose_mesh(Mesh& mesh, std::span<const std::uint32_t> uv_sets, const RestPose& pose, Deformation& deformation);
    void finish(Mesh& mesh);

    Buffers& buffers_;
    Job& job_;
    std::vector<std::uint32_t> new_numbers_;  ///< Scratch for `renumber`; all `unused` between calls.

    // Of the primitive being read:
    Json primitive_;
    DracoPrimitive draco_;
    std::size_t element_count_ = 0;
    std::vector<std::uint32_t> elements_;  ///< The accessors' element for each vertex of the mesh.
};

}  // namespace viewer::gltf
