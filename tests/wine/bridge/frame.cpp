// xrEndFrame. OpenGL's images are turned over on their way to Vulkan, so their rectangles must be too.
#include "overrides.hpp"
#include "state.hpp"

namespace bridge {
namespace {

class FlippedLayers {
public:
    const XrCompositionLayerBaseHeader* flip(const XrCompositionLayerBaseHeader* layer) {
        switch (layer ? layer->type : XR_TYPE_UNKNOWN) {
        case XR_TYPE_COMPOSITION_LAYER_PROJECTION: return flip_projection(layer);
        case XR_TYPE_COMPOSITION_LAYER_QUAD: return flip_single<XrCompositionLayerQuad>(layer);
        case XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR: return flip_single<XrCompositionLayerCylinderKHR>(layer);
        case XR_TYPE_COMPOSITION_LAYER_EQUIRECT2_KHR: return flip_single<XrCompositionLayerEquirect2KHR>(layer);
        default: return layer;
        }
    }

private:
    static void flip(XrSwapchainSubImage& image) {
        XrRect2Di& rect = image.imageRect;
        rect.offset.y =
            static_cast<int32_t>(swapchains[image.swapchain].shape.height) - rect.offset.y - rect.extent.height;
    }

    template <class T>
    T* keep(T value) {
        return static_cast<T*>(copies_.emplace_back(std::make_shared<T>(std::move(value))).get());
    }

    template <class Layer>
    const XrCompositionLayerBaseHeader* flip_single(const void* layer) {
        Layer* copy = keep(*static_cast<const Layer*>(layer));
        flip(copy->subImage);
        return reinterpret_cast<const XrCompositionLayerBaseHeader*>(copy);
    }

    const XrCompositionLayerBaseHeader* flip_projection(const void* layer) {
        auto* copy = keep(*static_cast<const XrCompositionLayerProjection*>(layer));
        auto* views = keep(std::vector(copy->views, copy->views + copy->viewCount));
        for (auto& view : *views) flip(view.subImage);
        copy->views = views->data();
        return reinterpret_cast<const XrCompositionLayerBaseHeader*>(copy);
    }

    std::vector<std::shared_ptr<void>> copies_;
};

}  // namespace

XrResult end_frame(XrSession handle, const XrFrameEndInfo* info) {
    Session& session = sessions[handle];
    const std::lock_guard lock(session.queue_mutex);
    if (!session.graphics || !session.graphics->bottom_up() || !info || !info->layers) return xrEndFrame(handle, info);

    FlippedLayers flipped;
    std::vector layers(info->layers, info->layers + info->layerCount);
    for (auto& layer : layers) layer = flipped.flip(layer);
    XrFrameEndInfo translated = *info;
    translated.layers = layers.data();
    return xrEndFrame(handle, &translated);
}

}  // namespace bridge
