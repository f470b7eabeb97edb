#include "scene/stereo_targets.hpp"

#include <utility>

#include <vergence/log.hpp>

#include "base/try.hpp"
#include "graphics/meshes.hpp"

namespace vergence::detail {
namespace {

float far_depth(DepthTest test) { return test == DepthTest::nearer_is_less ? 1.0F : 0.0F; }

}  // namespace

Result<StereoTargets::Surface> StereoTargets::create_surface(Runtime& runtime, GraphicsDevice& graphics,
                                                             const TargetSpec& spec, bool is_copied) {
    Surface surface;
    ImageSpec color = spec.color;
    color.samples = 1;
    if (is_copied || !spec.is_shown) {
        VERGENCE_TRY(store(graphics.create_image(color), surface.own_color));
        surface.color = surface.own_color.get();
    } else {
        VERGENCE_TRY(store(runtime.create_swapchain(color), surface.color_chain));
        color.format = surface.color_chain->spec().format;
    }

    ImageSpec depth{color.size, spec.depth_format, color.layers};
    if (spec.depth == DepthTarget::submitted && spec.submits_depth && !is_copied) {
        const Result<> made = store(runtime.create_swapchain(depth), surface.depth_chain);
        if (is_runtime_lost(made)) return fail(made.error());
        if (!made) log(LogLevel::info, "depth is not submitted: " + made.error().message);
        if (made) depth.format = surface.depth_chain->spec().format;
    }

    color.samples = depth.samples = spec.color.samples;
    const bool multisampled = color.samples > 1;
    if (multisampled) VERGENCE_TRY(store(graphics.create_image(color), surface.msaa_color));
    if (spec.depth == DepthTarget::none) return surface;
    if (multisampled) VERGENCE_TRY(store(graphics.create_image(depth), surface.msaa_depth));
    // A program that asked to submit depth expects an image to resolve into, even where that goes nowhere.
    if (!surface.depth_chain && (!multisampled || spec.depth == DepthTarget::submitted)) {
        depth.samples = 1;
        VERGENCE_TRY(store(graphics.create_image(depth), surface.own_depth));
        surface.depth = surface.own_depth.get();
    }
    return surface;
}

Result<StereoTargets> StereoTargets::create(Runtime& runtime, GraphicsDevice& graphics, const TargetSpec& spec) {
    StereoTargets targets;
    targets.graphics_ = &graphics;
    targets.spec_ = spec;
    const auto create_surfaces = [&](bool is_copied) -> Result<> {
        targets.surfaces_.clear();
        targets.surfaces_.resize(spec.color.layers == 1 ? 2 : 1);
        for (Surface& surface : targets.surfaces_)
            VERGENCE_TRY(store(create_surface(runtime, graphics, spec, is_copied), surface));
        return {};
    };
    const Result<> direct = create_surfaces(false);
    if (direct) return targets;

    const ImageSpec plain{spec.color.size};
    ImageSpec refused = spec.color;
    refused.samples = 1;
    if (is_runtime_lost(direct) || direct.error().code == ErrorCode::graphics_failed || refused == plain ||
        !spec.is_shown)
        return fail(direct.error());
    VERGENCE_TRY(create_surfaces(true));
    for (const Eye eye : both_eyes) VERGENCE_TRY(store(runtime.create_swapchain(plain), targets.copies_[eye]));
    log(LogLevel::info, "each eye is copied to an image of its own: " + direct.error().message);
    return targets;
}

Result<> StereoTargets::acquire() {
    for (Surface& surface : surfaces_) {
        if (surface.color_chain) VERGENCE_TRY(store(surface.color_chain->acquire(), surface.color));
        if (surface.depth_chain) VERGENCE_TRY(store(surface.depth_chain->acquire(), surface.depth));
    }
    for (const Eye eye : both_eyes) VERGENCE_TRY(store(graphics_->framebuffer(drawn(eye)), framebuffers_[eye]));
    unresolved_ = spec_.color.samples > 1 && !graphics_->traits().program_resolves;
    return {};
}

Attachments StereoTargets::shown(Eye eye) const { return {surface(eye).color, surface(eye).depth, layer(eye)}; }

Attachments StereoTargets::drawn(Eye eye) const {
    const Surface& images = surface(eye);
    return images.msaa_color ? Attachments{images.msaa_color.get(), images.msaa_depth.get(), layer(eye)} : shown(eye);
}

Result<> StereoTargets::resolve() {
    if (!std::exchange(unresolved_, false)) return {};
    for (const Eye eye : both_eyes) VERGENCE_TRY(graphics_->resolve(drawn(eye), shown(eye)));
    return {};
}

Result<> StereoTargets::clear_depth(DepthTest test) {
    for (const Eye eye : both_eyes) {
        if (drawn(eye).depth != nullptr) VERGENCE_TRY(graphics_->draw({drawn(eye), {}, test, far_depth(test)}, {}));
    }
    return {};
}

Result<> StereoTargets::draw_over(Eye eye, DepthTest test, std::span<Draw> draws) {
    Pass pass{drawn(eye), {}, test};
    if (pass.target.depth == nullptr) {
        Texture& depth = surface(eye).spare_depth;
        const ImageSpec spec{spec_.color.size, PixelFormat::depth32_float, spec_.color.layers, spec_.color.samples};
        if (!depth) VERGENCE_TRY(store(graphics_->create_image(spec), depth));
        pass.target.depth = depth.get();
        pass.clear_depth = far_depth(test);
    }
    const bool is_resolved = spec_.color.samples > 1 && graphics_->traits().program_resolves;
    return is_resolved ? draw_over_resolved(eye, pass, draws) : graphics_->draw(pass, draws);
}

/// The program may have thrown its samples away, or worked on its picture since. So ours are resolved apart, and laid
/// over that.
Result<> StereoTargets::draw_over_resolved(Eye eye, Pass pass, std::span<Draw> draws) {
    Texture& resolved = surface(eye).spare_color;
    if (!resolved)
        VERGENCE_TRY(store(graphics_->create_image({spec_.color.size, pass.target.color->spec().format}), resolved));
    pass.clear = glm::vec4(0.0F);
    VERGENCE_TRY(graphics_->draw(pass, draws));
    VERGENCE_TRY(graphics_->resolve(pass.target, {resolved.get()}));

    const Quad everything = full_quad();
    const Draw over{
        .triangles = everything, .texture = resolved.get(), .blend = Blend::premultiplied, .scissor = draws[0].scissor};
    VERGENCE_TRY(graphics_->draw({shown(eye)}, {&over, 1}));
    if (!surface(eye).depth_chain) return {};

    // Once more with no colour, for the depth that the runtime reprojects by.
    for (Draw& draw : draws) draw.tint.a = 0.0F;
    return graphics_->draw({shown(eye), {}, pass.depth}, draws);
}

Result<> StereoTargets::fill(Eye eye, Extent viewport, GpuImage& source, Blend blend) {
    const Quad everything = full_quad();
    const Draw draw{.triangles = everything,
                    .texture = &source,
                    .blend = blend,
                    .viewport = graphics_->other_origin({.size = viewport}, spec_.color.size)};
    return graphics_->draw({graphics_->traits().program_resolves ? shown(eye) : drawn(eye), glm::vec4(0.0F)},
                           {&draw, 1});
}

Result<> StereoTargets::copy_out(Eye eye) {
    GpuImage* target = nullptr;
    VERGENCE_TRY(store(copies_[eye]->acquire(), target));
    GpuImage& source = picture(eye);
    if (source.spec().format == target->spec().format) {
        VERGENCE_TRY(graphics_->copy(source, layer(eye), *target));
    } else {
        const Quad everything = full_quad();
        const Draw draw{
            .triangles = everything, .texture = &source, .layer = layer(eye), .blend = Blend::premultiplied};
        VERGENCE_TRY(graphics_->draw(*target, glm::vec4(0.0F), {&draw, 1}));
    }
    return copies_[eye]->release();
}

Result<> StereoTargets::release() {
    VERGENCE_TRY(resolve());
    for (const Eye eye : both_eyes) {
        if (copies_[eye]) VERGENCE_TRY(copy_out(eye));
    }
    for (Surface& surface : surfaces_) {
        if (surface.color_chain) VERGENCE_TRY(surface.color_chain->release());
        if (surface.depth_chain) VERGENCE_TRY(surface.depth_chain->release());
    }
    return {};
}

RenderTarget StereoTargets::target(Eye eye, Extent viewport) const {
    const auto image = [](const GpuImage* source) { return source != nullptr ? source->image() : Image{}; };
    const Surface& images = surface(eye);
    return {spec_.color.size,
            layer(eye),
            image(images.color),
            image(images.depth),
            image(images.msaa_color.get()),
            image(images.msaa_depth.get()),
            viewport,
            framebuffers_[eye]};
}

ProjectionView StereoTargets::view(Eye eye, const EyeLayout& layout) const {
    if (copies_[eye]) return {{}, layout.shown, {copies_[eye].get(), 0, layout.submitted}};
    return {{},
            layout.shown,
            {surface(eye).color_chain.get(), layer(eye), layout.submitted},
            submitted_depth(eye, layout.submitted)};
}

std::optional<SubImage> StereoTargets::submitted_depth(Eye eye, const Rect& part) const {
    Swapchain* const chain = surface(eye).depth_chain.get();
    return chain != nullptr ? std::optional(SubImage{chain, layer(eye), part}) : std::nullopt;
}

}  // namespace vergence::detail
