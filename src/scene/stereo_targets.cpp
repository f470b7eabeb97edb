#include "scene/stereo_targets.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/try.hpp"

namespace vergence::detail {

Result<StereoTargets::Surface> StereoTargets::create_surface(Runtime& runtime, GraphicsDevice& graphics,
                                                             const TargetSpec& spec) {
    Surface surface;
    ImageSpec color = spec.color;
    color.samples = 1;
    VERGENCE_TRY(store(runtime.create_swapchain(color), surface.color_chain));
    color.format = surface.color_chain->spec().format;

    ImageSpec depth{color.size, spec.depth_format, color.layers};
    if (spec.depth == DepthTarget::submitted) {
        VERGENCE_TRY(store(runtime.create_swapchain(depth), surface.depth_chain));
        depth.format = surface.depth_chain->spec().format;
    }

    color.samples = depth.samples = spec.color.samples;
    const bool multisampled = color.samples > 1;
    if (multisampled) VERGENCE_TRY(store(graphics.create_image(color), surface.msaa_color));
    if (multisampled && spec.depth != DepthTarget::none) {
        VERGENCE_TRY(store(graphics.create_image(depth), surface.msaa_depth));
    } else if (spec.depth == DepthTarget::provided) {
        VERGENCE_TRY(store(graphics.create_image(depth), surface.own_depth));
        surface.depth = surface.own_depth.get();
    }
    return surface;
}

Result<StereoTargets> StereoTargets::create(Runtime& runtime, GraphicsDevice& graphics, const TargetSpec& spec) {
    const Extent size = spec.color.size;
    const Extent limit = runtime.info().capabilities.max_target_size;
    if (size.width > limit.width || size.height > limit.height) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("a target of {}x{} is past the runtime's limit of {}x{}; lower the resolution scale",
                                size.width, size.height, limit.width, limit.height));
    }
    StereoTargets targets;
    targets.graphics_ = &graphics;
    targets.spec_ = spec;
    targets.surfaces_.resize(spec.color.layers == 1 ? 2 : 1);
    for (Surface& surface : targets.surfaces_) VERGENCE_TRY(store(create_surface(runtime, graphics, spec), surface));
    return targets;
}

Result<> StereoTargets::acquire() {
    for (Surface& surface : surfaces_) {
        VERGENCE_TRY(store(surface.color_chain->acquire(), surface.color));
        if (surface.depth_chain) VERGENCE_TRY(store(surface.depth_chain->acquire(), surface.depth));
    }
    for (const Eye eye : both_eyes) VERGENCE_TRY(store(graphics_->framebuffer(drawn(eye)), framebuffers_[eye]));
    unresolved_ = spec_.color.samples > 1;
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

Result<> StereoTargets::release() {
    VERGENCE_TRY(resolve());
    for (Surface& surface : surfaces_) {
        VERGENCE_TRY(surface.color_chain->release());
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

ProjectionView StereoTargets::view(Eye eye, const Pose& pose, const EyeLayout& layout) const {
    const Surface& images = surface(eye);
    ProjectionView view{pose, layout.shown, {images.color_chain.get(), layer(eye), layout.submitted}};
    if (images.depth_chain) view.depth = SubImage{images.depth_chain.get(), layer(eye), layout.submitted};
    return view;
}

}  // namespace vergence::detail
