#include "overlay/overlay_placement.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>

namespace vergence::detail {
namespace {

constexpr int most_halvings = 4;

/// Metres of the user's room. A runtime's arithmetic may overflow on what is much larger or further away.
constexpr float farthest = 1e9F;

bool is_size(float value) { return std::isnormal(value) && value > 0.0F; }
bool is_scale(glm::vec2 scale) {
    const auto in_range = [](float value) { return std::abs(value) >= 1e-6F && std::abs(value) <= 1e6F; };
    return in_range(scale.x) && in_range(scale.y);
}

/// What is wrong with them, or null.
const char* fault_of(const OverlayOptions& options) {
    if (!is_size(options.width)) return "an overlay's width must be finite and above zero";
    if (!is_scale(options.uv_scale))
        return "an overlay's texture scale must be finite and not zero: 1e-6 to 1e6, either way";
    if (!is_scale(options.mouse_scale))
        return "an overlay's mouse scale must be finite and not zero: 1e-6 to 1e6, either way";
    if (!is_finite({options.uv_offset, options.distance}))
        return "an overlay's distance and texture offset must be finite";
    if (!(options.alpha >= 0.0F && options.alpha <= 1.0F)) return "an overlay's alpha must be 0 to 1";
    if (!is_valid(options.pose.value_or(Pose{}))) return "an overlay's pose must be finite, with a unit quaternion";
    const glm::vec2 range = options.radius_range;
    if (!is_size(options.radius.value_or(1.0F)) || !is_size(range.x) || !is_size(range.y) || range.x > range.y) {
        return "an overlay's radius must be finite and above zero, and its range in order";
    }
    if (options.anchor == Anchor::device && options.device == Role::none)
        return "an overlay on a device needs its role";
    return nullptr;
}

}  // namespace

Result<> check(const OverlayOptions& options) {
    const char* fault = fault_of(options);
    return fault != nullptr ? fail(ErrorCode::invalid_argument, fault) : Result<>{};
}

std::optional<Pose> anchored(const OverlayOptions& options, const AnchorPoses& anchors) {
    const bool in_room = options.anchor == Anchor::room || options.anchor == Anchor::dashboard;
    const Pose pose = options.pose.value_or(in_room ? anchors.seat : Pose{});
    switch (options.anchor) {
    case Anchor::room:
    case Anchor::dashboard: return pose;
    case Anchor::world: return anchors.rig.to_tracking(pose);
    case Anchor::head: return anchors.head ? std::optional(*anchors.head * pose) : std::nullopt;
    case Anchor::device: break;
    }
    const Device* device = find_device(anchors.devices, options.device);
    return device != nullptr && device->motion ? std::optional(device->motion->pose * pose) : std::nullopt;
}

bool is_stereo(const OverlayOptions& options) {
    return options.eyes == OverlayEyes::side_by_side || options.eyes == OverlayEyes::top_bottom;
}

bool is_seen_by(Eye eye, const OverlayOptions& options) {
    return options.eyes != (eye == Eye::left ? OverlayEyes::right : OverlayEyes::left);
}

TextureBounds part_for(const OverlayOptions& options, Eye eye) {
    TextureBounds part{options.uv_offset, options.uv_offset + options.uv_scale};
    const int axis = options.eyes == OverlayEyes::side_by_side ? 0 : 1;
    if (is_stereo(options)) (eye == Eye::left ? part.max : part.min)[axis] = (part.min[axis] + part.max[axis]) / 2;
    return part;
}

glm::vec2 shown_pixels(const OverlayOptions& options, Extent picture) {
    const glm::vec2 share(options.eyes == OverlayEyes::side_by_side ? 0.5F : 1.0F,
                          options.eyes == OverlayEyes::top_bottom ? 0.5F : 1.0F);
    return glm::vec2(picture.width, picture.height) * glm::abs(options.uv_scale) * share;
}

std::optional<PanelShape> place(const OverlayOptions& options, Extent picture, const AnchorPoses& anchors) {
    const auto pose = anchored(options, anchors);
    if (!pose) return std::nullopt;
    const float metre =
        options.anchor == Anchor::world ? 1.0F / (anchors.rig.scale() * anchors.rig.user_scale()) : 1.0F;
    const glm::vec2 pixels = shown_pixels(options, picture);
    const Pose unit{pose->position, glm::normalize(pose->orientation)};
    PanelShape shape{unit * Pose{{0, 0, -options.distance * metre}}, pixels / pixels.x * (options.width * metre)};
    if (!is_valid(shape.centre) || !std::isnormal(shape.size.x * shape.size.y)) return std::nullopt;
    if (std::max(shape.size.x, glm::length(shape.centre.position)) > farthest) return std::nullopt;
    if (!options.curved || !options.high_quality || !anchors.can_curve) return shape;

    const float away = glm::distance(anchors.head.value_or(anchors.seat).position, shape.centre.position);
    const float wanted =
        options.radius.value_or(std::clamp(away / metre, options.radius_range.x, options.radius_range.y));
    shape.radius = std::max(std::min(wanted * metre, farthest), shape.size.x / std::numbers::pi_v<float>);
    return shape;
}

std::optional<Pose> moved_pose(OverlayOptions options, const AnchorPoses& anchors, const Pose& by) {
    const auto before = anchored(options, anchors);
    if (!before) return std::nullopt;
    options.pose = Pose{};
    Pose pose = options.anchor == Anchor::world ? anchors.rig.to_world(by * *before)
                                                : inverse(*anchored(options, anchors)) * by * *before;
    pose.orientation = glm::normalize(pose.orientation);
    return is_valid(pose) ? std::optional(pose) : std::nullopt;
}

int halvings_for(float density, int current) {
    // A compositor's bilinear filter copes with up to two texels a pixel; beyond that, texels are skipped.
    const float octaves = std::log2(std::clamp(density, 1e-3F, 1e3F));
    const float excess = octaves - static_cast<float>(current);
    if (excess > -0.2F && excess < 1.0F) return current;
    return std::clamp(static_cast<int>(std::floor(octaves + 0.1F)), 0, most_halvings);
}

}  // namespace vergence::detail
