#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <glm/geometric.hpp>

#include "render/geometry.hpp"
#include "render/gpu.hpp"
#include "render/textures.hpp"

namespace viewer {

class Transfers;

struct GpuMesh {
    Variant variant = 0;
    std::uint32_t material = 0;
    std::int32_t first_vertex = 0;
    std::uint32_t first_index = 0;  ///< The chunks count from here.
    Chunk whole;
    std::vector<Chunk> chunks;
    std::vector<std::uint32_t> instances;  ///< Into the transforms. Never empty.
    std::uint32_t source = 0;              ///< Into `Scene::meshes`.
};

/// All that drawing a scene takes. Once it is built, nothing changes it.
struct GpuScene {
    std::shared_ptr<const Gpu> gpu;
    std::uint64_t serial = 0;  ///< Orders scenes the same way in every run, as addresses would not.

    Buffer buffer;  ///< Vertices, their extras, indices, then material blocks.
    VkDeviceSize extras_offset = 0;
    VkDeviceSize index_offset = 0;
    Textures textures;
    DescriptorPool descriptor_pool;
    std::vector<VkDescriptorSet> materials;
    std::vector<GpuMesh> meshes;
    std::vector<glm::mat4> transforms;  ///< Of the instances, at rest.
};

/// About the most that `build` stages.
VkDeviceSize staged_bytes(const Scene& scene);

/// Creates everything on `result.gpu`, and records in `transfers` the copies that will fill it.
Result<> build(const Scene& scene, Transfers& transfers, GpuScene& result);

/// Whether it turns the winding round. In doubles, since the product of three small scales can underflow a float.
inline bool mirrors(const glm::mat4& transform) {
    return glm::dot(glm::cross(glm::dvec3(transform[0]), glm::dvec3(transform[1])), glm::dvec3(transform[2])) < 0.0;
}

}  // namespace viewer
