#include "scene/foveated_targets.hpp"

#include <array>

#include <glm/common.hpp>

#include "base/try.hpp"
#include "graphics/meshes.hpp"

namespace vergence::detail {
namespace {

/// Places a view's picture within the whole one.
struct Patch {
    Frustum whole;
    Frustum own;
    TextureBounds bounds;  ///< Of its viewport in its image.

    MeshVertex vertex(glm::vec2 tangent, std::uint8_t alpha) const {
        return {{2.0F * whole.to_uv(tangent) - 1.0F, 0.0F},
                glm::mix(bounds.min, bounds.max, own.to_uv(tangent)),
                {255, 255, 255, alpha}};
    }
};

/// Clockwise from the top left, and round to it again.
std::array<glm::vec2, 5> corners_of(const Frustum& part) {
    const auto [left, right, bottom, top] = part;
    return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}}};
}

using Ring = std::array<MeshVertex, 24>;

/// What lies between the patch's own edge and `inner`, where it is opaque.
Ring ring(const Patch& patch, const Frustum& inner, std::uint8_t outer_alpha) {
    const auto out = corners_of(patch.own);
    const auto in = corners_of(inner);
    Ring mesh{};
    for (std::size_t side = 0; side < 4; ++side) {
        const MeshVertex first = patch.vertex(out[side], outer_alpha);
        const MeshVertex opposite = patch.vertex(in[side + 1], 255);
        const Quad two{
            first, patch.vertex(out[side + 1], outer_alpha), opposite, first, opposite, patch.vertex(in[side], 255)};
        std::ranges::copy(two, &mesh[two.size() * side]);
    }
    return mesh;
}

}  // namespace

Extent scaled(Extent size, float scale) {
    const glm::uvec2 sides(glm::max(glm::round(glm::vec2(size.width, size.height) * scale), 1.0F));
    return {sides.x, sides.y};
}

Result<FoveatedTargets> FoveatedTargets::create(Runtime& runtime, GraphicsDevice& graphics, TargetSpec spec,
                                                float wide_scale, Extent narrow_size) {
    FoveatedTargets targets;
    spec.is_shown = false;
    spec.color.size = scaled(spec.color.size, wide_scale);
    VERGENCE_TRY(store(StereoTargets::create(runtime, graphics, spec), targets.wide));
    spec.color.size = narrow_size;
    spec.submits_depth = false;
    VERGENCE_TRY(store(StereoTargets::create(runtime, graphics, spec), targets.narrow));
    return targets;
}

void FoveatedTargets::add_hidden_by_narrow(const Plan& plan, std::vector<glm::vec2>& triangles) const {
    // The runtime reprojects by the wide view's depth, so that must have no hole.
    if (wide.submitted_depth(Eye::left, {})) return;

    // Filtering reads a texel beyond what is shown, and a sample may lie a further half away.
    const glm::vec2 margin = 1.5F * glm::vec2(plan.whole.width(), plan.whole.height()) /
                             glm::vec2(plan.wide_viewport.width, plan.wide_viewport.height);
    const Frustum inner = inside_soft_edge(plan.narrow, plan.whole);
    const Frustum hidden{inner.left + margin.x, inner.right - margin.x, inner.bottom + margin.y, inner.top - margin.y};
    if (hidden.width() <= 0.0F || hidden.height() <= 0.0F) return;
    const auto at = corners_of(hidden);
    triangles.insert(triangles.end(), {at[0], at[1], at[2], at[0], at[2], at[3]});
}

Result<> FoveatedTargets::join(Eye eye, const Plan& plan, Blend blend, GraphicsDevice& graphics,
                               GpuImage& joined) const {
    const auto patch_of = [&](const StereoTargets& targets, const Frustum& own, Extent viewport) {
        const Extent size = targets.spec().color.size;
        return Patch{plan.whole, own, bounds_of(graphics.other_origin({.size = viewport}, size), size)};
    };
    const Patch outer = patch_of(wide, plan.whole, plan.wide_viewport);
    const Patch middle = patch_of(narrow, plan.narrow, plan.narrow_viewport);
    const Frustum inner = blend == Blend::opaque ? inside_soft_edge(plan.narrow, plan.whole) : plan.narrow;

    const Ring surround = ring(outer, inner, 255);
    const Ring edge = ring(middle, inner, 0);
    Quad centre{};
    for (std::size_t i = 0; const std::size_t corner : {0, 1, 2, 0, 2, 3})
        centre[i++] = middle.vertex(corners_of(inner)[corner], 255);

    const auto draw_of = [&](std::span<const MeshVertex> mesh, const StereoTargets& targets, const Patch& patch) {
        return Draw{.triangles = mesh,
                    .texture = &targets.picture(eye),
                    .layer = targets.layer(eye),
                    .bounds = patch.bounds,
                    .blend = blend,
                    .viewport = graphics.other_origin({.size = plan.joined_viewport}, joined.spec().size)};
    };
    const std::array draws{draw_of(surround, wide, outer), draw_of(edge, narrow, middle),
                           draw_of(centre, narrow, middle)};
    return graphics.draw(joined, glm::vec4(0.0F), draws);
}

}  // namespace vergence::detail
