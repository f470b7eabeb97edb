#include "runtime/openvr/eye_submitter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>

#include "graphics/meshes.hpp"
#include "graphics/own_swapchain.hpp"
#include "runtime/openvr/tracking.hpp"

namespace vergence::detail::openvr {
namespace {

/// Of a picture's width; far less than a pixel.
constexpr float rounding = 1e-5F;

/// The alpha of a layer that does nothing but darken what is under it.
std::optional<float> darkness_of(const Layer& layer) {
    const auto* const projection = std::get_if<ProjectionLayer>(&layer);
    if (projection == nullptr || !projection->plain || glm::vec3(*projection->plain) != glm::vec3(0.0F))
        return std::nullopt;
    return projection->plain->a;
}

const ProjectionLayer* scene_of(std::span<const Layer> layers) {
    const auto* const bottom = layers.empty() ? nullptr : std::get_if<ProjectionLayer>(layers.data());
    return bottom != nullptr && bottom->blend == Blend::opaque ? bottom : nullptr;
}

}  // namespace

Result<> check(vr::EVRCompositorError error, const char* call) {
    switch (error) {
    case vr::VRCompositorError_None:
    case vr::VRCompositorError_DoNotHaveFocus: return {};  // The next frame finds that out for itself.
    case vr::VRCompositorError_RequestFailed: return fail(no_answer());
    case vr::VRCompositorError_TextureIsOnWrongDevice:
        return fail(ErrorCode::wrong_gpu,
                    "the headset is on another GPU than the program's; start SteamVR first, then the program");
    case vr::VRCompositorError_TextureUsesUnsupportedFormat:
    case vr::VRCompositorError_SharedTexturesNotSupported:
        return fail(ErrorCode::missing_interface,
                    "SteamVR cannot share the program's images; use an 8-bit target, or update the GPU's driver");
    default:
        return fail(ErrorCode::runtime_failed, fmt::format("SteamVR refused {} (compositor error {})", call, +error));
    }
}

EyeSubmitter::EyeSubmitter(table::Compositor& compositor, const OverlayMaker& maker, Graphics graphics, Extent eye_size)
    : compositor_(compositor), maker_(maker), flattener_(std::move(graphics), max_layers), eye_size_(eye_size) {}

std::optional<PerEye<EyeSubmitter::Picture>> EyeSubmitter::as_it_is(const ProjectionLayer& layer,
                                                                    const Viewer& viewer) const {
    PerEye<Picture> pictures;
    for (const Eye eye : both_eyes) {
        const ProjectionView& view = layer.views[eye];
        const Frustum& own = viewer.eyes[eye].frustum;
        GpuImage* const image = OwnSwapchain::of(view.color).released().get();
        const PixelFormat format = image->spec().format;
        if (!maker_.textures.takes(format) || format == refused_format_) return std::nullopt;
        const TextureBounds part = bounds_of(view.color.rect, image->spec().size);
        const auto uv_of = [&](glm::vec2 tangent) {
            return glm::clamp(glm::mix(part.min, part.max, view.frustum.to_uv(tangent)), 0.0F, 1.0F);
        };
        const TextureBounds bounds{uv_of({own.left, own.top}), uv_of({own.right, own.bottom})};

        // Runtimes differ on which end of an OpenGL texture its bounds count from.
        const bool is_lopsided = std::abs(bounds.min.y + bounds.max.y - 1.0F) > rounding;
        if (is_lopsided && image->device().traits().bottom_row_first) return std::nullopt;
        pictures[eye] = {image, view.color.layer, bounds};
    }
    return pictures;
}

Result<PerEye<EyeSubmitter::Picture>> EyeSubmitter::flatten(std::span<const Layer> layers, const Viewer& viewer,
                                                            glm::vec4 ground) {
    VERGENCE_TRY(flattener_.accept(layers, viewer.head, viewer.eyes));
    for (const Eye eye : both_eyes) {
        Texture& image = flat_[eye];
        if (!image || image->spec().size != eye_size_)
            VERGENCE_TRY(store(maker_.textures.create_image({eye_size_}), image));
        VERGENCE_TRY(flattener_.draw(*image, eye, ground));
    }
    flattener_.forget();
    return PerEye<Picture>{{flat_.left.get()}, {flat_.right.get()}};
}

Result<> EyeSubmitter::take_out_of_array(Picture& picture, Texture& copy) {
    ImageSpec spec = picture.image->spec();
    if (std::exchange(spec.layers, 1U) == 1) {
        copy.reset();
        return {};
    }
    if (!copy || copy->spec() != spec) VERGENCE_TRY(store(maker_.textures.create_image(spec), copy));
    return maker_.textures.graphics().copy(*std::exchange(picture.image, copy.get()), picture.layer, *copy);
}

Result<> EyeSubmitter::send(const PerEye<Picture>& pictures, const Pose& head) {
    const auto submit_both = [&](std::span<const vr::Texture_t> textures) -> Result<> {
        for (const Eye eye : both_eyes) {
            const TextureBounds& part = pictures[eye].bounds;
            const vr::VRTextureBounds_t bounds{part.min.x, part.min.y, part.max.x, part.max.y};
            const vr::VRTextureWithPose_t texture{textures[static_cast<std::size_t>(eye)], to_matrix34(head)};
            const vr::EVRCompositorError error =
                compositor_.Submit(to_vr(eye), &texture, &bounds, vr::Submit_TextureWithPose);

            // It costs this frame. Later ones are drawn into 8-bit images.
            const PixelFormat format = pictures[eye].image->spec().format;
            if (error == vr::VRCompositorError_TextureUsesUnsupportedFormat && format != PixelFormat::rgba8_srgb) {
                refused_format_ = format;
                return {};
            }
            VERGENCE_TRY(check(error, "Submit"));
        }
        return {};
    };
    return maker_.textures.lend(std::array{pictures.left.image, pictures.right.image}, submit_both);
}

Result<> EyeSubmitter::submit(std::span<const Layer> layers, Viewer viewer, const Pose& to_steam, bool is_alone) {
    const ProjectionLayer* const scene = scene_of(layers);
    if (scene != nullptr) {
        eye_size_ = scene->views.left.color.swapchain->spec().size;
        // The program may have taken the head's pose again since the frame began.
        viewer.head = scene->views.left.pose * inverse(viewer.eyes.left.pose);
    }

    // SteamVR fades for nothing, where we would copy the scene. But it does not say how it mixes colours, or whether
    // overlays fade too, so it is left only the case in which neither matters: a blink.
    const bool may_be_blink = is_alone && scene != nullptr && layers.size() == 2;
    const float darkness = may_be_blink ? darkness_of(layers.back()).value_or(0.0F) : 0.0F;
    if (darkness > 0.0F) layers = layers.first(1);
    if (std::exchange(darkness_, darkness) != darkness)
        compositor_.FadeToColor(0.0F, 0.0F, 0.0F, 0.0F, darkness, false);

    auto pictures = scene != nullptr && layers.size() == 1 ? as_it_is(*scene, viewer) : std::nullopt;
    if (!pictures) VERGENCE_TRY(store(flatten(layers, viewer, {0, 0, 0, 1}), pictures));
    for (const Eye eye : both_eyes) VERGENCE_TRY(take_out_of_array((*pictures)[eye], layer_copies_[eye]));
    return send(*pictures, to_steam * viewer.head);
}

Result<> EyeSubmitter::lay_over(std::span<const Layer> layers, const Viewer& viewer, const Pose& to_steam) {
    if (layers.empty()) {
        fades_ = {};
        return {};
    }
    VERGENCE_TRY(flatten(layers, viewer, glm::vec4(0.0F)));
    for (const Eye eye : both_eyes) {
        std::unique_ptr<OverlayHandle>& fade = fades_[eye];
        if (!fade) {
            const std::string key = fmt::format("vergence.{}_eye", name(eye));
            VERGENCE_TRY(store(OverlayHandle::create(maker_, key, OverlayHandle::Kind::free), fade));
        }
        const auto& [pose, frustum] = viewer.eyes[eye];
        const vr::HmdMatrix34_t place = to_matrix34(inverse(to_steam * viewer.head * pose));  // A view matrix.
        const vr::VROverlayProjection_t sides{frustum.left, frustum.right, frustum.bottom, frustum.top};  // As read.
        VERGENCE_TRY(fade->call(&table::Overlay::SetOverlayTransformProjection, universe, &place, &sides, to_vr(eye)));
        VERGENCE_TRY(fade->set_picture(*flat_[eye]));
        VERGENCE_TRY(fade->show());
    }
    return {};
}

Result<> EyeSubmitter::set_sky(const std::shared_ptr<const Sky>& sky) {
    if (sky == sky_) return {};
    const std::shared_ptr<const Sky> old = std::exchange(sky_, sky);
    if (old && !old->faces.empty()) {
        const GraphicsGuard guard(&maker_.textures.graphics());
        compositor_.ClearSkyboxOverride();
    }
    const bool is_plain = sky && sky->faces.empty();
    const glm::vec3 color = is_plain ? glm::convertLinearToSRGB(sky->color) : glm::vec3(0.0F);
    compositor_.FadeToColor(0.0F, color.r, color.g, color.b, is_plain ? 1.0F : 0.0F, true);
    if (!sky || is_plain) return {};

    std::array<GpuImage*, TextureBinding::most_at_once> faces{};
    std::ranges::transform(sky->faces, faces.begin(), [](const Texture& face) { return face.get(); });
    return maker_.textures.lend(std::span(faces).first(sky->faces.size()), [&](std::span<const vr::Texture_t> all) {
        return check(compositor_.SetSkyboxOverride(all.data(), static_cast<std::uint32_t>(all.size())),
                     "SetSkyboxOverride");
    });
}

}  // namespace vergence::detail::openvr
