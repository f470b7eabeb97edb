#pragma once

#include <array>
#include <bit>

#include "handles.hpp"

/// Plain values, each way.
namespace vergence::c {

inline vg_vec2 to_c(glm::vec2 vector) { return {vector.x, vector.y}; }
inline vg_vec3 to_c(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline vg_vec3 to_c(const std::optional<glm::vec3>& rate) { return to_c(rate.value_or(glm::vec3(0.0F))); }
inline vg_pose to_c(const Pose& pose) { return std::bit_cast<vg_pose>(pose); }
inline vg_ray to_c(const Ray& ray) { return {to_c(ray.origin), to_c(ray.direction)}; }
inline vg_extent to_c(Extent size) { return {size.width, size.height}; }

template <class Enum>
    requires std::is_enum_v<Enum>
std::int32_t to_c(Enum value) {
    return static_cast<std::int32_t>(value);
}

inline glm::vec2 from_c(vg_vec2 vector) { return {vector.x, vector.y}; }
inline glm::vec3 from_c(vg_vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline Pose from_c(const vg_pose& pose) { return std::bit_cast<Pose>(pose); }
inline Extent from_c(vg_extent size) { return {size.width, size.height}; }

inline PixelView from_c(const vg_pixels* given) {
    using enum PixelLayout;
    constexpr std::array layouts{rgba, bgra, rgb, bgr, grey};
    const vg_pixels pixels = read(given);
    return {static_cast<const std::uint8_t*>(pixels.data), from_c(pixels.extent),
            layouts[enumerator(pixels.layout, layouts.size() - 1, "pixel layout")], pixels.stride};
}

/// Longer than a century is as good as for ever, and would overflow a clock.
inline Duration duration(vg_nanoseconds time) {
    constexpr Duration century = std::chrono::hours(24 * 365 * 100);
    return std::clamp(Duration(time), -century, century);
}

inline Role role(vg_role value) { return enumerator(value, static_cast<Role>(role_count - 1), "role"); }
inline Hand hand(vg_side value) { return enumerator(value, Hand::right, "side"); }
inline Control control(vg_control value) {
    return enumerator(value, static_cast<Control>(control_count - 1), "control");
}
inline RuntimeKind runtime(vg_runtime value) { return enumerator(value, RuntimeKind::simulator, "runtime"); }
inline ClipSpace clip_space(vg_clip_space value) { return enumerator(value, ClipSpace::direct3d, "clip space"); }

inline const View& view_of(const Frame& frame, std::uint32_t index) {
    if (index >= frame.views().size()) refuse("the frame has no view " + std::to_string(index));
    return frame.views()[index];
}

/// For an array that the program gives, which may be null if it has no room.
template <class Points, class Point>
void write_points(const Points& points, Point* wanted, std::uint32_t capacity, std::uint32_t* count) {
    required(count) = static_cast<std::uint32_t>(points.size());
    if (capacity != 0) required(wanted);
    for (std::uint32_t i = 0; i < std::min(capacity, *count); ++i) wanted[i] = to_c(points[i]);
}

static_assert(VG_ROLE_RIGHT_ANKLE + 1 == role_count && VG_CONTROL_START_MENU + 1 == control_count);
static_assert(-1 - VG_ERROR_BAD_FILE == static_cast<int>(ErrorCode::bad_file));

}  // namespace vergence::c
