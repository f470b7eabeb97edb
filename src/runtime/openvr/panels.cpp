#include "runtime/openvr/panels.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "graphics/meshes.hpp"
#include "graphics/own_swapchain.hpp"
#include "runtime/openvr/tracking.hpp"

namespace vergence::detail::openvr {
namespace {

using Api = table::Overlay;

constexpr std::chrono::seconds retry_period{1};

/// True if it ends a state that the program must get a frame to see, so that a quick click is not lost.
bool follow(const vr::VREvent_t& event, glm::vec2 mouse_scale, TabPointer& laser) {
    switch (event.eventType) {
    case vr::VREvent_MouseMove:
    case vr::VREvent_MouseButtonDown:
    case vr::VREvent_MouseButtonUp: {
        const vr::VREvent_Mouse_t& mouse = event.data.mouse;
        const glm::vec2 uv(mouse.x / mouse_scale.x, 1.0F - mouse.y / mouse_scale.y);
        const bool is_on_it = glm::clamp(uv, 0.0F, 1.0F) == uv;
        laser.uv = is_on_it ? std::optional(uv) : std::nullopt;
        if (event.eventType == vr::VREvent_MouseMove || mouse.button != vr::VRMouseButton_Left) return false;
        laser.pressed = event.eventType == vr::VREvent_MouseButtonDown;
        return true;
    }
    case vr::VREvent_ScrollDiscrete:
        if (std::isfinite(event.data.scroll.ydelta)) laser.scroll += event.data.scroll.ydelta;
        return false;
    case vr::VREvent_FocusLeave:
    case vr::VREvent_OverlayHidden:
        laser.uv.reset();
        laser.pressed = false;
        return true;
    default: return false;
    }
}

/// The texture that holds a layer's picture at its largest. OpenVR has no overlay for one eye, so that is a
/// side-by-side one with an empty half.
Extent room_for(const PanelLayer& layer, bool is_pair) {
    const Extent size = layer.image.swapchain->spec().size;
    return {size.width * (layer.only_eye && !is_pair ? 2 : 1), size.height};
}

/// Where the picture goes in a texture. It is as far from the top as from the bottom, since runtimes differ on which
/// end of an OpenGL texture bounds count from. It fills the texture where OpenVR does not say what bounds do: to the
/// two halves, and to the mouse.
Rect place_in(Extent texture, const PanelLayer& layer) {
    if (layer.only_eye || layer.in_dashboard) return {.size = texture};
    const Extent size = layer.image.rect.size;
    const std::uint32_t margin = (texture.height - size.height) / 2;
    return {0, margin, {size.width, texture.height - 2 * margin}};
}

}  // namespace

Result<> Panels::show(std::span<const PanelLayer* const> layers, const Pose& to_steam) {
    // First, since a new overlay may have the key of one that has gone.
    std::erase_if(panels_, [&](const Panel& panel) {
        return std::ranges::none_of(layers, [&](const PanelLayer* layer) {
            return layer->label->id == panel.id && layer->in_dashboard == panel.in_dashboard;
        });
    });

    // One overlay's trouble must not take the others away.
    Result<> shown;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const PanelLayer& layer = *layers[i];
        const bool is_pair = i + 1 < layers.size() && layers[i + 1]->label == layer.label;
        const PanelLayer* right = is_pair ? layers[++i] : nullptr;
        if (auto result = show(layer, right, static_cast<std::uint32_t>(i) + 1, to_steam); !result)
            shown = std::move(result);
    }
    return shown;
}

void Panels::hide() {
    std::erase_if(panels_, [](const Panel& panel) { return !panel.in_dashboard; });
}

Result<> Panels::create(Panel& panel, const PanelLabel& label) const {
    const Time now = std::chrono::steady_clock::now();
    if (panel.next_try && now < *panel.next_try) return {};
    const auto kind = panel.in_dashboard ? OverlayHandle::Kind::dashboard_tab : OverlayHandle::Kind::free;
    Result<> made = store(OverlayHandle::create(maker_, label.key, kind), panel.overlay);
    if (made || is_no_answer(made.error())) return made;
    const bool is_first_refusal = !std::exchange(panel.next_try, now + retry_period);
    return is_first_refusal ? made : Result<>{};
}

Result<> Panels::show(const PanelLayer& layer, const PanelLayer* right, std::uint32_t sort_order,
                      const Pose& to_steam) {
    const auto found = std::ranges::find(panels_, layer.label->id, &Panel::id);
    Panel& panel = found != panels_.end() ? *found : panels_.emplace_back(Panel{layer.label->id, layer.in_dashboard});

    // Where an overlay keeps its first size, a smaller picture takes a part of that, and a larger one a new overlay.
    Extent size = room_for(layer, right != nullptr);
    if (maker_.textures.keeps_first_size() && panel.revision != 0) {
        const bool fits = size.width <= panel.size.width && size.height <= panel.size.height;
        size = {std::max(size.width, panel.size.width), std::max(size.height, panel.size.height)};
        if (!fits) panel = {panel.id, panel.in_dashboard};
    }
    if (!panel.overlay) VERGENCE_TRY(create(panel, *layer.label));
    if (!panel.overlay) return {};

    const PanelShape& shape = layer.shape;
    const Rect part = place_in(size, layer);
    const glm::vec2 texels(static_cast<float>(part.size.width) / (layer.only_eye ? 2.0F : 1.0F), part.size.height);
    Settings wanted{.width = shape.size.x,
                    .bounds = bounds_of(part, size),
                    .texel_aspect = shape.size.x / shape.size.y * texels.y / texels.x,
                    .side_by_side = layer.only_eye.has_value()};
    if (!panel.in_dashboard) {
        wanted.pose = layer.head_locked ? shape.centre : to_steam * shape.centre;
        wanted.head_locked = layer.head_locked;
        wanted.curvature = shape.arc() / (2 * std::numbers::pi_v<float>);
        wanted.sort_order = sort_order;
    }
    VERGENCE_TRY(send_settings(panel, wanted));
    VERGENCE_TRY(send_picture(panel, layer, right, size, part));

    if (!panel.in_dashboard) return panel.overlay->show();
    if (panel.label != layer.label) VERGENCE_TRY(panel.overlay->set_label(layer.label->title, layer.label->icon.get()));
    panel.label = layer.label;
    return {};
}

Result<> Panels::send_settings(Panel& panel, const Settings& wanted) {
    const OverlayHandle& overlay = *panel.overlay;
    const Settings& had = panel.settings;
    if (wanted.pose != had.pose || wanted.head_locked != had.head_locked) {
        const vr::HmdMatrix34_t place = to_matrix34(*wanted.pose);
        VERGENCE_TRY(wanted.head_locked ? overlay.call(&Api::SetOverlayTransformTrackedDeviceRelative,
                                                       vr::k_unTrackedDeviceIndex_Hmd, &place)
                                        : overlay.call(&Api::SetOverlayTransformAbsolute, universe, &place));
    }
    if (wanted.width != had.width) VERGENCE_TRY(overlay.call(&Api::SetOverlayWidthInMeters, wanted.width));
    if (const auto [from, to] = wanted.bounds; from != had.bounds.min || to != had.bounds.max) {
        const vr::VRTextureBounds_t bounds{from.x, from.y, to.x, to.y};
        VERGENCE_TRY(overlay.call(&Api::SetOverlayTextureBounds, &bounds));
    }
    if (wanted.texel_aspect != had.texel_aspect)
        VERGENCE_TRY(overlay.call(&Api::SetOverlayTexelAspect, wanted.texel_aspect));
    if (wanted.curvature != had.curvature) VERGENCE_TRY(overlay.call(&Api::SetOverlayCurvature, wanted.curvature));
    if (wanted.sort_order != had.sort_order) VERGENCE_TRY(overlay.call(&Api::SetOverlaySortOrder, wanted.sort_order));
    if (wanted.side_by_side != had.side_by_side)
        VERGENCE_TRY(overlay.call(&Api::SetOverlayFlag, vr::VROverlayFlags_SideBySide_Parallel, wanted.side_by_side));
    panel.settings = wanted;
    return {};
}

/// As `part` of a texture of this `size`.
Result<> Panels::send_picture(Panel& panel, const PanelLayer& layer, const PanelLayer* right, Extent size,
                              const Rect& part) const {
    const OwnSwapchain& swapchain = OwnSwapchain::of(layer.image);
    const std::optional<Eye> only_eye = right != nullptr ? std::nullopt : layer.only_eye;
    if (panel.revision == swapchain.revision() && panel.only_eye == only_eye && panel.part == part) return {};

    Rect source = layer.image.rect;
    if (right != nullptr) source.size.width += right->image.rect.size.width;
    GpuImage* picture = swapchain.released().get();
    if (only_eye || source.size != size || picture->spec().size != size) {
        GraphicsDevice& graphics = maker_.textures.graphics();
        if (!panel.copy || panel.copy->spec().size != size)
            VERGENCE_TRY(store(maker_.textures.create_image({size}), panel.copy));
        const TextureBounds bounds = bounds_of(source, picture->spec().size);
        const Quad mesh = full_quad(bounds);
        const Draw draw{.triangles = mesh,
                        .texture = picture,
                        .bounds = bounds,
                        .blend = Blend::premultiplied,
                        .viewport = only_eye ? half_of(size, *only_eye) : part};
        VERGENCE_TRY(graphics.draw(*panel.copy, glm::vec4(0.0F), {&draw, 1}));
        picture = panel.copy.get();
    }
    if (panel.in_dashboard && panel.size != size) {
        const vr::HmdVector2_t scale{{static_cast<float>(size.width), static_cast<float>(size.height)}};
        VERGENCE_TRY(panel.overlay->call(&Api::SetOverlayMouseScale, &scale));
    }
    VERGENCE_TRY(panel.overlay->set_picture(*picture));
    panel.revision = swapchain.revision();
    panel.only_eye = only_eye;
    panel.part = part;
    panel.size = size;
    return {};
}

void Panels::read_lasers(const Devices& devices, std::vector<TabPointer>& pointers) {
    for (Panel& panel : panels_) {
        if (!panel.in_dashboard || panel.revision == 0) continue;
        TabPointer& laser = panel.laser;
        laser.overlay = panel.id;
        laser.scroll = 0.0F;
        const bool was_pressed = laser.pressed;
        vr::VREvent_t event{};
        while (panel.overlay->poll(event) && !follow(event, {panel.size.width, panel.size.height}, laser)) {
        }

        if (laser.uv && !was_pressed) {
            const auto hand = devices.hand_at(maker_.api.GetPrimaryDashboardDevice());
            laser.pointer = !hand ? Pointer::desktop : (hand == Hand::left ? Pointer::left_hand : Pointer::right_hand);
        }
        pointers.push_back(laser);
    }
}

}  // namespace vergence::detail::openvr
