#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "render/draw_list.hpp"
#include "render/gpu_timer.hpp"
#include "render/pipelines.hpp"
#include "render/renderer.hpp"

namespace viewer {

/// What the options add to every model's variant.
inline Variant style_of(const DrawOptions& options, const Gpu& gpu) {
    return options.wireframe && gpu.features().fillModeNonSolid ? variant::wireframe : 0;
}

/// One frame's commands, with all that the GPU reads while it runs them.
class ScenePass {
public:
    ScenePass() = default;
    ScenePass(const ScenePass&) = delete;
    ScenePass& operator=(const ScenePass&) = delete;
    ~ScenePass();

    Result<> create(std::shared_ptr<const Gpu> gpu);

    /// Waits for the GPU and lets go of the scenes. The pass can then be used again.
    Result<> wait();

    /// Holds the scene until then.
    void keep(const std::shared_ptr<const GpuScene>& scene) {
        if (scenes_.empty() || scenes_.back() != scene) scenes_.push_back(scene);
    }

    Result<> submit(const vergence::Stereo& stereo, const DrawList& list, const DrawOptions& options,
                    Pipelines& pipelines, VkFramebuffer framebuffer);

    /// Waits for the GPU.
    Result<PassStats> stats();

    /// Of the last `submit`, once only. Absent while the GPU is still at it.
    std::optional<GpuTime> take_gpu_time();

private:
    Result<> reserve(Buffer& buffer, std::size_t bytes) const;
    Result<> update_mask(const vergence::Stereo& stereo);

    void begin_render_pass(VkRenderPass render_pass, VkFramebuffer framebuffer, VkRect2D area) const;
    void begin_subpass(VkRect2D area) const;
    Result<> bind(Pipelines& pipelines, Variant bits) const;
    Result<> draw_mask(Pipelines& pipelines) const;
    Result<> draw_models(Pipelines& pipelines, std::span<const DrawCall> draws, std::uint32_t query) const;

    std::shared_ptr<const Gpu> gpu_;
    std::vector<std::shared_ptr<const GpuScene>> scenes_;

    Buffer cameras_;
    Buffer instances_;
    Buffer deformed_;  ///< Vertices, then their extras.
    VkDeviceSize deformed_extras_ = 0;
    Buffer mask_;
    std::uint32_t mask_vertices_ = 0;
    std::shared_ptr<const vergence::PerEye<vergence::HiddenArea>> mask_source_;

    DescriptorPool descriptor_pool_;
    VkDescriptorSet camera_set_ = VK_NULL_HANDLE;
    Owned<VkQueryPool, vkDestroyQueryPool> queries_;
    GpuTimer timer_;
    bool time_is_owed_ = false;
    CommandPool command_pool_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    Fence finished_;
    bool in_flight_ = false;
    std::uint32_t subpass_ = 0;  ///< The one being recorded.

    DrawOptions options_;
    PassStats stats_;
};

}  // namespace viewer
