#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <vergence/frame.hpp>

#include "render/gpu_scene.hpp"

namespace viewer {

struct DrawCall {
    std::uint64_t order = 0;
    const GpuScene* scene = nullptr;
    const GpuMesh* mesh = nullptr;
    std::uint32_t first_index = 0;  ///< Within the mesh.
    std::uint32_t index_count = 0;
    Variant variant = 0;
    std::uint32_t first_instance = 0;
    std::uint32_t instance_count = 0;
    std::int32_t first_deformed = -1;  ///< Into the frame's deformed vertices, if it draws those.
};

/// What one frame shows, culled and in order. It keeps its memory, so a steady frame allocates nothing.
class DrawList {
public:
    void clear();

    /// All must outlive the list's use. The transforms lie in one array, in the order in which they are added.
    void add(const GpuScene& scene, const glm::mat4& transform, const Posture* posture) {
        scenes_.push_back({&scene, &transform, posture});
    }

    void arrange(const vergence::Stereo& stereo);

    std::span<const DrawCall> opaque() const { return opaque_; }    ///< Roughly front to back.
    std::span<const DrawCall> blended() const { return blended_; }  ///< Back to front.
    const std::array<CameraBlock, 2>& cameras() const { return cameras_; }

    std::size_t instance_count() const { return instances_.size(); }
    void write_instances(InstanceRows* destination) const;

    std::size_t deformed_count() const { return deformed_count_; }
    void write_deformed(PackedVertex* vertices, VertexExtras* extras) const;

private:
    struct PlacedScene {
        const GpuScene* scene;
        const glm::mat4* transform;
        const Posture* posture;
    };

    /// One of a mesh's copies that wait to be drawn together.
    struct Copy {
        float distance;
        std::uint32_t rows;
    };

    void aim(const vergence::Stereo& stereo);
    void add_mesh(const GpuMesh& mesh, std::span<const PlacedScene> scenes);
    void add_copy(DrawCall draw, const Bounds& in_mesh, const glm::mat4& transform);
    void add_chunks(DrawCall draw, const glm::mat4& transform);
    void add_nearest_first(std::span<const Copy> copies);
    void push(DrawCall draw, float distance);

    InstanceRows to_head_space(const glm::mat4& transform) const;
    float distance_to(const Bounds& bounds, Variant bits) const;

    vergence::Culler culler_;
    glm::vec3 head_{0.0F};
    float unit_ = 1.0F;  ///< Head space's, in world units.
    std::array<CameraBlock, 2> cameras_{};

    std::vector<PlacedScene> scenes_;
    std::array<std::vector<Copy>, 2> copies_;  ///< Plain, then mirrored.
    std::vector<DrawCall> opaque_;
    std::vector<DrawCall> blended_;
    std::vector<InstanceRows> rows_;
    std::vector<std::uint32_t> instances_;  ///< Into `rows_`.
    std::vector<std::pair<const Mesh*, Variant>> deformed_;
    std::size_t deformed_count_ = 0;  ///< Of vertices.
};

}  // namespace viewer
