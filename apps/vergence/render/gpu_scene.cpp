#include "render/gpu_scene.hpp"

#include <array>
#include <cstring>
#include <span>

#include "render/transfers.hpp"

namespace viewer {
namespace {

/// No GPU asks uniform blocks for a coarser alignment.
constexpr VkDeviceSize uniform_alignment = 256;
constexpr VkDeviceSize material_stride = round_up(sizeof(MaterialBlock), uniform_alignment);

/// Where each part lies in the scene's one buffer, in bytes. Vertices come first, and of them, those with extras.
struct Layout {
    std::size_t vertices_with_extras = 0;
    VkDeviceSize extras = 0;
    VkDeviceSize indices = 0;
    VkDeviceSize materials = 0;
    VkDeviceSize size = 0;
};

/// `variants` has one for each mesh.
Layout lay_out(const Scene& scene, std::span<const Variant> variants) {
    Layout layout;
    VkDeviceSize index_bytes = 0;
    for (std::size_t i = 0; i < scene.meshes.size(); ++i) {
        const Mesh& mesh = scene.meshes[i];
        if (has_extras(variants[i])) layout.vertices_with_extras += mesh.vertices.size();
        layout.extras += mesh.vertices.size() * sizeof(PackedVertex);
        index_bytes += mesh.indices.size() * sizeof(std::uint32_t);
    }
    layout.indices = layout.extras + layout.vertices_with_extras * sizeof(VertexExtras);
    layout.materials = round_up(layout.indices + index_bytes, uniform_alignment);
    layout.size = layout.materials + scene.materials.size() * material_stride;
    return layout;
}

MaterialBlock::UvTransform uv_transform(const TextureMap& map) {
    const auto row = [&](int axis) {
        const glm::vec2 factors(map.transform[0][axis], map.transform[1][axis]);
        return map.uv_set == 0 ? glm::vec4(factors, 0.0F, 0.0F) : glm::vec4(0.0F, 0.0F, factors);
    };
    return {row(0), row(1), glm::vec4(map.transform[2], 0.0F, 0.0F)};
}

MaterialBlock block_of(const Material& material) {
    MaterialBlock block{material.base_color, material.emissive,     material.alpha_cutoff,      material.metallic,
                        material.roughness,  material.normal_scale, material.occlusion_strength};
    const auto maps = maps_of(material);
    for (std::uint32_t i = 0; i < map_count; ++i) {
        if (maps[i].map) block.uv_transforms[i] = uv_transform(*maps[i].map);
    }
    return block;
}

std::vector<GpuMesh> pack_meshes(const Scene& scene, std::span<const Variant> variants, const Layout& layout,
                                 std::byte* bytes) {
    auto* const vertices = reinterpret_cast<PackedVertex*>(bytes);
    auto* const extras = reinterpret_cast<VertexExtras*>(bytes + layout.extras);
    auto* const indices = reinterpret_cast<std::uint32_t*>(bytes + layout.indices);
    std::vector<std::vector<std::uint32_t>> instances(scene.meshes.size());
    for (std::uint32_t i = 0; i < scene.instances.size(); ++i) instances[scene.instances[i].mesh].push_back(i);

    std::vector<GpuMesh> packed;
    std::int32_t next_with_extras = 0;
    auto next_plain = static_cast<std::int32_t>(layout.vertices_with_extras);
    std::uint32_t first_index = 0;
    for (std::size_t i = 0; i < scene.meshes.size(); ++i) {
        if (instances[i].empty()) continue;
        const Mesh& mesh = scene.meshes[i];
        std::int32_t& first_vertex = has_extras(variants[i]) ? next_with_extras : next_plain;
        if (has_extras(variants[i])) pack_extras(mesh, {extras + first_vertex, mesh.vertices.size()});
        pack_vertices(mesh, {vertices + first_vertex, mesh.vertices.size()});
        GpuMesh& added = packed.emplace_back(
            GpuMesh{.variant = variants[i],
                    .material = mesh.material,
                    .first_vertex = first_vertex,
                    .first_index = first_index,
                    .chunks = split_into_chunks(mesh, variants[i], {indices + first_index, mesh.indices.size()}),
                    .instances = std::move(instances[i]),
                    .source = static_cast<std::uint32_t>(i)});
        for (const Chunk& chunk : added.chunks) {
            added.whole.index_count += chunk.index_count;
            added.whole.bounds.include(chunk.bounds);
        }
        first_vertex += static_cast<std::int32_t>(mesh.vertices.size());
        first_index += added.whole.index_count;
    }
    return packed;
}

Result<> create_descriptor_pool(const Gpu& gpu, std::uint32_t materials, DescriptorPool& pool) {
    const std::array sizes{VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, materials},
                           VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, materials * map_count}};
    const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = materials,
                                          .poolSizeCount = sizes.size(),
                                          .pPoolSizes = sizes.data()};
    VIEWER_TRY_VK(vkCreateDescriptorPool(gpu.device(), &info, nullptr, pool.replace(gpu.device())));
    return {};
}

Result<> add_material(const Material& material, VkDeviceSize block_offset, GpuScene& result) {
    const Gpu& gpu = *result.gpu;
    VkDescriptorSet& set = result.materials.emplace_back();
    VIEWER_TRY(gpu.allocate_set(result.descriptor_pool, gpu.material_layout(), set));

    const VkDescriptorBufferInfo block{result.buffer.handle, block_offset, sizeof(MaterialBlock)};
    const auto maps = maps_of(material);
    std::array<VkDescriptorImageInfo, map_count> images{};
    std::array<VkWriteDescriptorSet, 1 + map_count> writes{};
    writes.fill({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                 .dstSet = set,
                 .descriptorCount = 1,
                 .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER});
    writes[0].descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    writes[0].pBufferInfo = &block;
    for (std::uint32_t i = 0; i < map_count; ++i) {
        images[i] = result.textures.descriptor(maps[i]);
        writes[1 + i].dstBinding = 1 + i;
        writes[1 + i].pImageInfo = &images[i];
    }
    vkUpdateDescriptorSets(gpu.device(), writes.size(), writes.data(), 0, nullptr);
    return {};
}

}  // namespace

VkDeviceSize staged_bytes(const Scene& scene) {
    const std::vector<Variant> fullest(scene.meshes.size(), variant::vertex_colors);
    VkDeviceSize bytes = lay_out(scene, fullest).size + sizeof(std::uint32_t);  // With the blank texture.
    for (const vergence::Pixels& image : scene.images) bytes += image.rgba.size();
    return bytes;
}

Result<> build(const Scene& scene, Transfers& transfers, GpuScene& result) {
    if (scene.instances.empty()) return {};
    const Gpu& gpu = *result.gpu;
    std::vector<Variant> variants;
    variants.reserve(scene.meshes.size());
    for (const Mesh& mesh : scene.meshes) variants.push_back(variant_of(mesh, scene.materials[mesh.material]));
    const Layout layout = lay_out(scene, variants);
    constexpr VkBufferUsageFlags usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                         VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    VIEWER_TRY(gpu.create_buffer(layout.size, usage, MemoryUse::gpu_only, result.buffer));
    const Result<std::byte*> bytes = transfers.fill(result.buffer);
    VIEWER_TRY(bytes);

    for (const Instance& instance : scene.instances) result.transforms.push_back(instance.transform);
    result.index_offset = layout.indices;
    result.extras_offset = layout.extras;
    result.meshes = pack_meshes(scene, variants, layout, *bytes);

    VIEWER_TRY(result.textures.create(gpu, scene, transfers));
    VIEWER_TRY(create_descriptor_pool(gpu, scene.materials.size(), result.descriptor_pool));
    VkDeviceSize offset = layout.materials;
    for (const Material& material : scene.materials) {
        const MaterialBlock block = block_of(material);
        std::memcpy(*bytes + offset, &block, sizeof block);
        VIEWER_TRY(add_material(material, offset, result));
        offset += material_stride;
    }
    return {};
}

}  // namespace viewer
