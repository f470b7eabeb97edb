#include "render/scene_pass.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace viewer {
namespace {

// The background comes between the opaque and the blended models, so each has a query. Under multiview a query takes
// a slot for each eye, and the driver may spread the count over them as it likes.
constexpr std::uint32_t opaque_query = 0;
constexpr std::uint32_t blended_query = 2;
constexpr std::uint32_t query_slots = 4;

void tally(std::span<const DrawCall> draws, PassStats& stats) {
    stats.draws += draws.size();
    for (const DrawCall& draw : draws) {
        if (draw.variant & (variant::points | variant::lines)) continue;
        stats.triangles += std::uint64_t{draw.index_count} / 3 * draw.instance_count;
    }
}

}  // namespace

ScenePass::~ScenePass() {
    if (in_flight_) vkWaitForFences(gpu_->device(), 1, finished_.address(), VK_TRUE, UINT64_MAX);
}

Result<> ScenePass::create(std::shared_ptr<const Gpu> gpu) {
    gpu_ = std::move(gpu);
    VkDevice device = gpu_->device();
    VIEWER_TRY(gpu_->create_command_pool(command_pool_));
    VIEWER_TRY(gpu_->allocate_commands(command_pool_, commands_));
    VIEWER_TRY(gpu_->create_fence(finished_));
    VIEWER_TRY(timer_.create(*gpu_));
    VIEWER_TRY(gpu_->create_buffer(2 * sizeof(CameraBlock), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                                   MemoryUse::written_by_cpu, cameras_));

    const VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_OCCLUSION,
                                        .queryCount = query_slots};
    VIEWER_TRY_VK(vkCreateQueryPool(device, &queries, nullptr, queries_.replace(device)));

    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1};
    const VkDescriptorPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size};
    VIEWER_TRY_VK(vkCreateDescriptorPool(device, &pool, nullptr, descriptor_pool_.replace(device)));
    VIEWER_TRY(gpu_->allocate_set(descriptor_pool_, gpu_->frame_layout(), camera_set_));
    const VkDescriptorBufferInfo block{cameras_.handle, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet update{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = camera_set_,
                                      .descriptorCount = 1,
                                      .descriptorType = size.type,
                                      .pBufferInfo = &block};
    vkUpdateDescriptorSets(device, 1, &update, 0, nullptr);
    return {};
}

Result<> ScenePass::wait() {
    if (in_flight_) {
        VIEWER_TRY_VK(vkWaitForFences(gpu_->device(), 1, finished_.address(), VK_TRUE, UINT64_MAX));
        VIEWER_TRY_VK(vkResetFences(gpu_->device(), 1, finished_.address()));
        in_flight_ = false;
    }
    VIEWER_TRY_VK(vkResetCommandPool(gpu_->device(), command_pool_, 0));
    scenes_.clear();
    return {};
}

Result<> ScenePass::submit(const vergence::Stereo& stereo, const DrawList& list, const DrawOptions& options,
                           Pipelines& pipelines, VkFramebuffer framebuffer) {
    options_ = options;
    stats_ = {};
    tally(list.opaque(), stats_);
    tally(list.blended(), stats_);
    std::memcpy(cameras_.mapped, list.cameras().data(), sizeof list.cameras());
    VIEWER_TRY(reserve(instances_, list.instance_count() * sizeof(InstanceRows)));
    list.write_instances(reinterpret_cast<InstanceRows*>(instances_.mapped));
    deformed_extras_ = list.deformed_count() * sizeof(PackedVertex);
    VIEWER_TRY(reserve(deformed_, deformed_extras_ + list.deformed_count() * sizeof(VertexExtras)));
    list.write_deformed(reinterpret_cast<PackedVertex*>(deformed_.mapped),
                        reinterpret_cast<VertexExtras*>(deformed_.mapped + deformed_extras_));
    VIEWER_TRY(update_mask(stereo));

    VIEWER_TRY(begin(commands_));
    if (options.frame) timer_.start(commands_);
    if (options.count_fragments) vkCmdResetQueryPool(commands_, queries_, 0, query_slots);
    const vergence::Extent size = stereo.views[0].target.viewport;
    const VkRect2D area{.extent = {size.width, size.height}};
    begin_render_pass(pipelines.render_pass(), framebuffer, area);
    for (subpass_ = 0; subpass_ < pipelines.format().subpass_count; ++subpass_) {
        begin_subpass(area);
        VIEWER_TRY(draw_mask(pipelines));
        VIEWER_TRY(draw_models(pipelines, list.opaque(), opaque_query + subpass_));
        VIEWER_TRY(bind(pipelines, variant::background));
        vkCmdDraw(commands_, 3, 1, 0, 0);
        VIEWER_TRY(draw_models(pipelines, list.blended(), blended_query + subpass_));
    }
    vkCmdEndRenderPass(commands_);
    if (options.frame) timer_.stop(commands_);
    VIEWER_TRY_VK(vkEndCommandBuffer(commands_));

    VIEWER_TRY(gpu_->submit(commands_, finished_));
    in_flight_ = true;
    time_is_owed_ = options.frame.has_value();
    return {};
}

Result<PassStats> ScenePass::stats() {
    VIEWER_TRY(wait());
    PassStats stats = stats_;
    if (options_.count_fragments) {
        std::array<std::uint64_t, query_slots> counts{};
        VIEWER_TRY_VK(vkGetQueryPoolResults(gpu_->device(), queries_, 0, query_slots, sizeof counts, counts.data(),
                                            sizeof counts[0], VK_QUERY_RESULT_64_BIT));
        for (const std::uint64_t count : counts) stats.fragments += count;
    }
    return stats;
}

std::optional<GpuTime> ScenePass::take_gpu_time() {
    if (!time_is_owed_ || (in_flight_ && vkGetFenceStatus(gpu_->device(), finished_) != VK_SUCCESS)) {
        return std::nullopt;
    }
    time_is_owed_ = false;
    const auto time = timer_.read();
    return time ? std::optional(GpuTime{*options_.frame, *time}) : std::nullopt;
}

Result<> ScenePass::reserve(Buffer& buffer, std::size_t bytes) const {
    if (bytes <= buffer.size) return {};
    return gpu_->create_buffer(std::bit_ceil(bytes), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, MemoryUse::written_by_cpu,
                               buffer);
}

// Both eyes share each draw, so the one with fewer triangles is padded with ones that have no area.
Result<> ScenePass::update_mask(const vergence::Stereo& stereo) {
    if (stereo.hidden_area == mask_source_) return {};
    const std::array corners{stereo.hidden_area->left.clip(vergence::ClipSpace::vulkan),
                             stereo.hidden_area->right.clip(vergence::ClipSpace::vulkan)};
    std::vector<MaskVertex> vertices(std::max(corners[0].size(), corners[1].size()));
    for (std::size_t eye = 0; eye < corners.size(); ++eye) {
        for (std::size_t i = 0; i < corners[eye].size(); ++i) vertices[i][eye] = corners[eye][i];
    }
    VIEWER_TRY(reserve(mask_, vertices.size() * sizeof(MaskVertex)));
    std::ranges::copy(vertices, reinterpret_cast<MaskVertex*>(mask_.mapped));
    mask_vertices_ = static_cast<std::uint32_t>(vertices.size());
    mask_source_ = stereo.hidden_area;
    return {};
}

void ScenePass::begin_render_pass(VkRenderPass render_pass, VkFramebuffer framebuffer, VkRect2D area) const {
    constexpr std::array<VkClearValue, 2> zeros{};  // Reversed depth is 0 at the far end.
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = render_pass,
                                     .framebuffer = framebuffer,
                                     .renderArea = area,
                                     .clearValueCount = zeros.size(),
                                     .pClearValues = zeros.data()};
    vkCmdBeginRenderPass(commands_, &info, VK_SUBPASS_CONTENTS_INLINE);
}

// Under multiview, no state survives from one subpass to the next.
void ScenePass::begin_subpass(VkRect2D area) const {
    if (subpass_ > 0) vkCmdNextSubpass(commands_, VK_SUBPASS_CONTENTS_INLINE);
    const VkViewport viewport{0, 0, static_cast<float>(area.extent.width), static_cast<float>(area.extent.height),
                              0, 1};
    vkCmdSetViewport(commands_, 0, 1, &viewport);
    vkCmdSetScissor(commands_, 0, 1, &area);
    vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, gpu_->pipeline_layout(), 0, 1, &camera_set_, 0,
                            nullptr);
}

Result<> ScenePass::bind(Pipelines& pipelines, Variant bits) const {
    return pipelines.get(bits, subpass_).map([this](VkPipeline pipeline) {
        vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    });
}

Result<> ScenePass::draw_mask(Pipelines& pipelines) const {
    // Even with nothing to draw: Mesa 22's software driver crashes on a query that begins before any pipeline is bound.
    VIEWER_TRY(bind(pipelines, variant::hidden_area));
    if (!options_.mask || mask_vertices_ == 0) return {};
    constexpr VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands_, 0, 1, mask_.handle.address(), &start);
    vkCmdDraw(commands_, mask_vertices_, 1, 0, 0);
    return {};
}

Result<> ScenePass::draw_models(Pipelines& pipelines, std::span<const DrawCall> draws, std::uint32_t query) const {
    if (options_.count_fragments) {
        const bool precise = gpu_->features().occlusionQueryPrecise;
        vkCmdBeginQuery(commands_, queries_, query, precise ? VK_QUERY_CONTROL_PRECISE_BIT : 0);
    }
    const Variant style = style_of(options_, *gpu_);
    const DrawCall* last = nullptr;
    for (const DrawCall& draw : draws) {
        const GpuScene& scene = *draw.scene;
        const GpuMesh& mesh = *draw.mesh;
        const bool new_scene = !last || last->scene != draw.scene;
        if (!last || last->variant != draw.variant) VIEWER_TRY(bind(pipelines, draw.variant | style));
        const bool is_deformed = draw.first_deformed >= 0;
        if (new_scene || is_deformed != (last->first_deformed >= 0)) {
            const Buffer& vertices = is_deformed ? deformed_ : scene.buffer;
            const std::array<VkBuffer, 3> buffers{vertices.handle, instances_.handle, vertices.handle};
            const std::array<VkDeviceSize, 3> starts{0, 0, is_deformed ? deformed_extras_ : scene.extras_offset};
            vkCmdBindVertexBuffers(commands_, 0, buffers.size(), buffers.data(), starts.data());
            vkCmdBindIndexBuffer(commands_, scene.buffer.handle, scene.index_offset, VK_INDEX_TYPE_UINT32);
        }
        if (new_scene || last->mesh->material != mesh.material) {
            vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, gpu_->pipeline_layout(), 1, 1,
                                    &scene.materials[mesh.material], 0, nullptr);
        }
        vkCmdDrawIndexed(commands_, draw.index_count, draw.instance_count, mesh.first_index + draw.first_index,
                         is_deformed ? draw.first_deformed : mesh.first_vertex, draw.first_instance);
        last = &draw;
    }
    if (options_.count_fragments) vkCmdEndQuery(commands_, queries_, query);
    return {};
}

}  // namespace viewer
