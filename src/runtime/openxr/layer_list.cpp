#include "runtime/openxr/layer_list.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/call_scope.hpp"
#include "runtime/openxr/swapchain.hpp"

namespace vergence::detail::openxr {
namespace {

/// Metres. An infinite far plane is legal, but PimaxXR divides by it. With this one, a point at 1 km seems 10 cm
/// nearer.
constexpr float farthest_told = 1e7F;

/// The scene's and the fade's.
constexpr std::uint32_t layers_to_keep = 2;

/// A fade has both eyes in one image, and a scene never does.
bool is_scene(const Layer& layer) {
    const auto* const projection = std::get_if<ProjectionLayer>(&layer);
    if (projection == nullptr) return false;
    const SubImage& left = projection->views.left.color;
    const SubImage& right = projection->views.right.color;
    return left.swapchain != right.swapchain || left.layer != right.layer;
}

XrSwapchainSubImage sub_image(const SubImage& image) {
    const auto& chain = *static_cast<const XrImageChain*>(image.swapchain);
    const Rect rect = chain.native(image.rect);
    const glm::ivec4 box(rect.x, rect.y, rect.size.width, rect.size.height);
    return {chain.handle(), {{box[0], box[1]}, {box[2], box[3]}}, image.layer};
}

XrCompositionLayerFlags flags_of(Blend blend) {
    if (blend == Blend::opaque) return 0;
    return XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT |
           (blend == Blend::straight ? XR_COMPOSITION_LAYER_UNPREMULTIPLIED_ALPHA_BIT : 0);
}

}  // namespace

const void* LayerList::fill(Storage& storage, const ProjectionLayer& layer, const Spaces& spaces) {
    // It is there only to take an old picture down. A projection would cost the program under an overlay its fast path.
    if (layer.plain == glm::vec4(0.0F)) {
        return fill(
            storage,
            PanelLayer{
                .image = layer.views.left.color, .shape = {{{0, 0, -1}}, glm::vec2(0.001F)}, .head_locked = true},
            spaces);
    }
    DepthRange range = layer.depth_range;
    if (std::isinf(range.farthest)) range.farthest = farthest_told;
    for (const Eye eye : both_eyes) {
        const ProjectionView& view = layer.views[eye];
        const auto index = static_cast<std::size_t>(eye);
        if (view.depth) {
            storage.depths[index] = {.type = XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR,
                                     .subImage = sub_image(*view.depth),
                                     .minDepth = 0.0F,
                                     .maxDepth = 1.0F,
                                     .nearZ = range.reversed ? range.farthest : range.nearest,
                                     .farZ = range.reversed ? range.nearest : range.farthest};
        }
        storage.views[index] = {XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                                view.depth ? &storage.depths[index] : nullptr, to_xr(spaces.to_local(view.pose)),
                                to_xr(view.frustum), sub_image(view.color)};
    }
    storage.projection = {XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                          nullptr,
                          flags_of(layer.blend),
                          spaces.local().handle,
                          2,
                          storage.views.data()};
    return &storage.projection;
}

const void* LayerList::fill(Storage& storage, const PanelLayer& layer, const Spaces& spaces) {
    const PanelShape& shape = layer.shape;
    const XrCompositionLayerFlags flags = flags_of(Blend::premultiplied);
    XrSpace space = layer.head_locked ? spaces.view() : spaces.local().handle;
    const Pose centre = layer.head_locked ? shape.centre : spaces.to_local(shape.centre);
    XrEyeVisibility eyes = XR_EYE_VISIBILITY_BOTH;
    if (layer.only_eye) eyes = layer.only_eye == Eye::left ? XR_EYE_VISIBILITY_LEFT : XR_EYE_VISIBILITY_RIGHT;

    if (shape.radius == 0.0F) {
        storage.quad = {
            XR_TYPE_COMPOSITION_LAYER_QUAD, nullptr, flags, space, eyes, sub_image(layer.image), to_xr(centre),
            {shape.size.x, shape.size.y}};
        return &storage.quad;
    }
    // A cylinder's pose is on its axis.
    storage.cylinder = {XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR,
                        nullptr,
                        flags,
                        space,
                        eyes,
                        sub_image(layer.image),
                        to_xr(centre * Pose{{0, 0, shape.radius}}),
                        shape.radius,
                        shape.arc(),
                        shape.size.x / shape.size.y};
    return &storage.cylinder;
}

std::uint32_t LayerList::take_programs(const Extras& extras, const Handles& handles, XrTime time, std::uint32_t limit) {
    if (!extras.add_layers) return 0;
    if (!call_back([&] { extras.add_layers(handles, time, programs_); })) drop_programs();
    auto& [under, over] = programs_;
    std::erase(under, nullptr);
    std::erase(over, nullptr);

    const std::size_t room = limit - std::min(limit, layers_to_keep);
    if (under.size() + over.size() > room) {
        if (!std::exchange(has_warned_, true))
            log(LogLevel::warning, fmt::format("the runtime has room for only {} of the program's own layers", room));
        under.resize(std::min(under.size(), room));
        over.resize(room - under.size());
    }
    return static_cast<std::uint32_t>(under.size() + over.size());
}

void LayerList::drop_programs() {
    programs_.under_scene.clear();
    programs_.over_scene.clear();
}

std::span<const XrCompositionLayerBaseHeader* const> LayerList::translate(std::span<const Layer> layers,
                                                                          const Spaces& spaces) {
    storage_.resize(layers.size());
    headers_.resize(layers.size());
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const void* header = std::visit([&](const auto& layer) { return fill(storage_[i], layer, spaces); }, layers[i]);
        headers_[i] = static_cast<const XrCompositionLayerBaseHeader*>(header);
    }
    const auto& [under, over] = programs_;
    const auto scenes = std::ranges::find_if_not(layers, is_scene) - layers.begin();
    if (scenes != 0 && !under.empty()) storage_.front().projection.layerFlags |= flags_of(Blend::premultiplied);
    headers_.insert(headers_.begin() + scenes, over.begin(), over.end());
    headers_.insert(headers_.begin(), under.begin(), under.end());
    return headers_;
}

}  // namespace vergence::detail::openxr
