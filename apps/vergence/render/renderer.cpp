#include "render/renderer.hpp"

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <utility>

#include "render/disposer.hpp"
#include "render/draw_list.hpp"
#include "render/gpu_scene.hpp"
#include "render/pipelines.hpp"
#include "render/scene_pass.hpp"
#include "render/transfers.hpp"

namespace viewer {
namespace {

using vergence::vulkan::native;

const vergence::Image& drawn_color(const vergence::RenderTarget& target) {
    return target.msaa_color ? target.msaa_color : target.color;
}

const vergence::Image& drawn_depth(const vergence::RenderTarget& target) {
    return target.msaa_color ? target.msaa_depth : target.depth;
}

Result<> check(const vergence::Stereo& stereo) {
    const vergence::RenderTarget& target = stereo.views[0].target;
    if (target.color.layers == 2 && drawn_depth(target) && stereo.depth_range.reversed) return {};
    return vergence::fail(vergence::ErrorCode::invalid_argument,
                          "the renderer needs an array target with reversed depth: start from stereo_options()");
}

Result<> build_pipelines(const GpuScene& scene, Variant style, Pipelines& pipelines) {
    for (const GpuMesh& mesh : scene.meshes) {
        for (const std::uint32_t instance : mesh.instances) {
            const Variant bits = mesh.variant | style | (mirrors(scene.transforms[instance]) ? variant::mirrored : 0);
            for (std::uint32_t subpass = 0; subpass < pipelines.format().subpass_count; ++subpass) {
                VIEWER_TRY(pipelines.get(bits, subpass));
            }
        }
    }
    return {};
}

/// One frame's.
struct Passes {
    ScenePass wide;
    ScenePass narrow;
    bool has_narrow = false;

    Result<> wait() {
        return wide.wait().and_then([this] { return narrow.wait(); });
    }

    std::optional<GpuTime> take_gpu_time() {
        if (!has_narrow) return wide.take_gpu_time();
        std::optional<GpuTime> time = narrow.take_gpu_time();  // It finishes last.
        if (time) time->time += wide.take_gpu_time().value_or(GpuTime{}).time;
        return time;
    }
};

}  // namespace

VkPhysicalDeviceFeatures wanted_features() {
    return {.fullDrawIndexUint32 = VK_TRUE,
            .fillModeNonSolid = VK_TRUE,
            .largePoints = VK_TRUE,
            .samplerAnisotropy = VK_TRUE,
            .occlusionQueryPrecise = VK_TRUE};
}

vergence::StereoOptions stereo_options() {
    return {.depth_range = {.reversed = true}, .layout = vergence::TargetLayout::array, .samples = 4};
}

Result<> Upload::step() { return done() ? Result<>() : transfers_->queue_next(); }

float Upload::progress() const {
    return done() ? 1.0F : static_cast<float>(transfers_->queued()) / static_cast<float>(transfers_->batch_count());
}

bool Upload::done() const { return !transfers_ || transfers_->queued() == transfers_->batch_count(); }

Result<Model> Upload::finish() {
    while (!done()) VIEWER_TRY(step());
    transfers_.reset();
    Model model;
    model.scene_ = std::move(scene_);
    return model;
}

/// The passes come last, so that they have waited for the GPU before anything else is destroyed.
struct Renderer::State {
    std::shared_ptr<const Gpu> gpu;
    Disposer disposer;
    std::atomic<std::uint64_t> scenes_made = 0;

    std::mutex pipelines_mutex;  ///< Only `draw` changes the pointer, so it reads it freely.
    std::shared_ptr<Pipelines> pipelines;
    std::atomic<Variant> style = 0;  ///< Of the last `draw`.

    using Attachments = std::array<VkImageView, 3>;
    std::map<Attachments, Owned<VkFramebuffer, vkDestroyFramebuffer>> framebuffers;
    std::uint64_t target_generation = 0;

    DrawList list;
    std::optional<GpuTime> saved_time;  ///< From a pass that was used again before its time was taken.
    std::size_t last_pass = 0;
    std::array<Passes, 2> passes;

    std::shared_ptr<Pipelines> current_pipelines() {
        const std::scoped_lock lock(pipelines_mutex);
        return pipelines;
    }

    Result<> follow_target(const vergence::Stereo& stereo, const DrawOptions& options);
    Result<VkFramebuffer> framebuffer_for(const vergence::RenderTarget& target);
};

Result<> Renderer::State::follow_target(const vergence::Stereo& stereo, const DrawOptions& options) {
    const vergence::RenderTarget& target = stereo.views[0].target;
    const vergence::vulkan::NativeImage color = native(drawn_color(target));
    const PassFormat format{color.format, native(drawn_depth(target)).format, color.samples,
                            gpu->multiview_works(options.wireframe) ? 1U : 2U};
    const bool same_format = pipelines && pipelines->format() == format;
    if (same_format && stereo.target_generation == target_generation) return {};

    for (Passes& frame : passes) VIEWER_TRY(frame.wait());
    framebuffers.clear();
    target_generation = stereo.target_generation;
    if (same_format) return {};

    auto made = Pipelines::create(gpu, format);
    VIEWER_TRY(made);
    const std::scoped_lock lock(pipelines_mutex);
    pipelines.swap(*made);
    return {};
}

Result<VkFramebuffer> Renderer::State::framebuffer_for(const vergence::RenderTarget& target) {
    const Attachments views{native(drawn_color(target)).view, native(drawn_depth(target)).view,
                            native(target.color).view};
    auto& framebuffer = framebuffers[views];
    if (framebuffer == VK_NULL_HANDLE) {
        const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = pipelines->render_pass(),
                                           .attachmentCount = pipelines->format().multisampled() ? 3U : 2U,
                                           .pAttachments = views.data(),
                                           .width = target.size.width,
                                           .height = target.size.height,
                                           .layers = 1};
        VIEWER_TRY_VK(vkCreateFramebuffer(gpu->device(), &info, nullptr, framebuffer.replace(gpu->device())));
    }
    return VkFramebuffer{framebuffer};
}

Result<Renderer> Renderer::create(const vergence::vulkan::Device& device) {
    auto gpu = Gpu::create(device);
    VIEWER_TRY(gpu);
    auto state = std::make_unique<State>();
    state->gpu = std::move(*gpu);
    for (Passes& frame : state->passes) {
        VIEWER_TRY(frame.wide.create(state->gpu));
        VIEWER_TRY(frame.narrow.create(state->gpu));
    }
    return Renderer(std::move(state));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Upload> Renderer::prepare(const Scene& scene) const {
    const auto built = state_->disposer.watch(std::make_shared<GpuScene>());
    built->gpu = state_->gpu;
    built->serial = state_->scenes_made++;

    Upload upload;
    upload.scene_ = built;
    upload.transfers_ = state_->disposer.watch(std::make_shared<Transfers>(state_->gpu, staged_bytes(scene), built));
    VIEWER_TRY(build(scene, *upload.transfers_, *built));
    VIEWER_TRY(upload.transfers_->end_recording());
    if (const auto pipelines = state_->current_pipelines()) {
        VIEWER_TRY(build_pipelines(*built, state_->style, *pipelines));
    }
    return upload;
}

Result<Model> Renderer::upload(const Scene& scene) const {
    Result<Upload> prepared = prepare(scene);
    if (!prepared) return vergence::fail(std::move(prepared.error()));
    return prepared->finish();
}

Result<> Renderer::draw(const vergence::Stereo& stereo, std::span<const Placed> models, const DrawOptions& options) {
    State& state = *state_;
    VIEWER_TRY(check(stereo));
    const Pipelines* const before = state.pipelines.get();
    VIEWER_TRY(state.follow_target(stereo, options));
    const Variant style = style_of(options, *state.gpu);
    const bool looks_new = state.style.exchange(style) != style || state.pipelines.get() != before;

    const std::size_t turn = (state.last_pass + 1) % state.passes.size();
    Passes& passes = state.passes[turn];
    VIEWER_TRY(passes.wait());
    state.saved_time = passes.take_gpu_time();
    passes.has_narrow = options.narrow != nullptr;
    for (const vergence::Stereo* pair : {&stereo, options.narrow}) {
        if (pair == nullptr) continue;
        ScenePass& pass = pair == &stereo ? passes.wide : passes.narrow;
        const Result<VkFramebuffer> framebuffer = state.framebuffer_for(pair->views[0].target);
        VIEWER_TRY(framebuffer);
        state.list.clear();
        for (const Placed& placed : models) {
            if (!placed.model || !placed.model->scene_) continue;
            // All at once, or turning the head would stall on each material that comes into view.
            if (looks_new) VIEWER_TRY(build_pipelines(*placed.model->scene_, style, *state.pipelines));
            pass.keep(placed.model->scene_);
            state.list.add(*placed.model->scene_, placed.transform, placed.posture);
        }
        state.list.arrange(*pair);
        VIEWER_TRY(pass.submit(*pair, state.list, options, *state.pipelines, *framebuffer));
    }
    state.last_pass = turn;
    return {};
}

Result<PassStats> Renderer::last_pass() {
    Passes& passes = state_->passes[state_->last_pass];
    Result<PassStats> wide = passes.wide.stats();
    if (!wide || !passes.has_narrow) return wide;
    return passes.narrow.stats().map([&](const PassStats& narrow) {
        return PassStats{wide->draws + narrow.draws, wide->triangles + narrow.triangles,
                         wide->fragments + narrow.fragments};
    });
}

std::optional<GpuTime> Renderer::take_gpu_time() {
    std::optional<GpuTime> time = std::exchange(state_->saved_time, std::nullopt);
    for (const std::size_t turn : {state_->last_pass + 1, state_->last_pass}) {
        if (!time) time = state_->passes[turn % state_->passes.size()].take_gpu_time();
    }
    return time;
}

}  // namespace viewer
