#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <vergence/frame.hpp>

#include "render/gpu_scene.hpp"
#include "render/occlusion_map.hpp"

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
};

/// What one frame shows, culled and in order. It keeps its memory, so a steady frame allocates nothing.
class DrawList {
public:
    void clear();

    /// Both must outlive the list's use. The transforms lie in one array, in the order in which they are added.
    void add(const GpuScene& scene, const glm::mat4& transform) { scenes_.push_back({&scene, &transform}); }

    /// With `cull_hidden`, it also leaves out what the scenes' occluders hide from both eyes.
    void arrange(const vergence::Stereo& stereo, bool cull_hidden);

    std::span<const DrawCall> opaque() const { return opaque_; }    ///< Roughly front to back.
    std::span<const DrawCall> blended() const { return blended_; }  ///< Back to front.
    const std::array<CameraBlock, 2>& cameras() const { return cameras_; }

    std::size_t instance_count() const { return instances_.size(); }
    void write_instances(InstanceRows* destination) const;

private:
    struct PlacedScene {
        const GpuScene* scene;
        const glm::mat4* transform;
    };

    /// One of a mesh's copies that wait to be drawn together.
    struct Copy {
        float distance;
        std::uint32_t rows;
    };

    void aim(const vergence::Stereo& stereo);
    void map_occluders();
    void add_mesh(const GpuMesh& mesh, std::span<const PlacedScene> scenes);
    void add_copy(const GpuScene& scene, const GpuMesh& mesh, const glm::mat4& transform);
    void add_chunks(DrawCall draw, const glm::mat4& transform);
    void add_nearest_first(std::span<const Copy> copies);
    void push(DrawCall draw, float distance);

    bool is_seen(const Bounds& bounds, const Chunk& chunk, Variant bits) const;
    InstanceRows to_head_space(const glm::mat4& transform) const;
    float distance_to(const Bounds& bounds, Variant bits) const;

    vergence::Culler culler_;
    glm::vec3 head_{0.0F};
    float unit_ = 1.0F;  ///< Head space's, in world units.
    std::array<CameraBlock, 2> cameras_{};

    std::array<OcclusionMap, 2> occlusion_;
    bool has_occlusion_ = false;

    std::vector<PlacedScene> scenes_;
    std::array<std::vector<Copy>, 2> copies_;  ///< Plain, then mirrored.
    std::vector<DrawCall> opaque_;
    std::vector<DrawCall> blended_;
    std::vector<InstanceRows> rows_;
    std::vector<std::uint32_t> instances_;  ///< Into `rows_`.
};

}  // namespace viewer
