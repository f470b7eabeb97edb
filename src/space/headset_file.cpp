#include "space/headset_file.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <vergence/utf8.hpp>

namespace vergence::detail {
namespace {

constexpr std::uint64_t format_version = 1;
constexpr std::uint32_t max_eye_side = max_image_side / 2;  // A screenshot has both eyes side by side.
constexpr std::size_t max_hidden_triangles = 5000;
constexpr float max_tangent = 100.0F;  // 89.4°
constexpr float min_tangent_span = 0.01F;
constexpr float max_eye_offset = 1.0F;  // Metres. More is millimetres, given by mistake.
constexpr float max_refresh_hz = 1000.0F;

bool within(float value, float limit) { return std::abs(value) <= limit; }

/// What is wrong with an eye, or null.
const char* fault_of(const EyeGeometry& eye, const std::vector<glm::vec2>& hidden) {
    const auto [left, right, bottom, top] = eye.frustum;
    if (!(right - left >= min_tangent_span && top - bottom >= min_tangent_span)) {
        return "tangents go left, right, bottom, top, with left below right and bottom below top";
    }
    if (!within(std::max({-left, right, -bottom, top}), max_tangent)) return "tangents must lie within ±100";
    if (!is_valid(eye.pose)) return "the pose must be finite, with a unit quaternion";
    if (!within(glm::length(eye.pose.position), max_eye_offset)) return "the eye must be within 1 m of the head";
    if (hidden.size() % 3 != 0) return "hidden triangles need three points each";
    if (hidden.size() > 3 * max_hidden_triangles) return "there are more than 5000 hidden triangles";
    const auto is_sane = [](glm::vec2 point) { return within(point.x, max_tangent) && within(point.y, max_tangent); };
    return std::ranges::all_of(hidden, is_sane) ? nullptr : "hidden triangles must lie within ±100";
}

}  // namespace

EyeGeometry read_eye(const json::Field& field) {
    const json::Field tangents = field["tangents"];
    tangents.expect_size(4, "numbers: left, right, bottom, top");
    const auto tangent = [&](std::size_t index) { return tangents[index].real(-max_tangent, max_tangent); };

    EyeGeometry eye{{field["position"].vec3(max_eye_offset)}, {tangent(0), tangent(1), tangent(2), tangent(3)}};
    if (field.has("orientation")) eye.pose.orientation = field["orientation"].quaternion();
    if (const char* fault = fault_of(eye, {})) field.refuse(fault);
    return eye;
}

std::vector<glm::vec2> read_triangles(const json::Field& field) {
    std::vector<glm::vec2> points(field.size());
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = field[i].vec2(max_tangent);
    if (const char* fault = fault_of({}, points)) field.refuse(fault);
    return points;
}

Headset read_headset(const json::Field& field) {
    field.expect_version(format_version);
    field.allow_only({"version", "name", "refresh_hz", "eye_size", "eyes"});

    const json::Field size = field["eye_size"];
    size.expect_size(2, "numbers: width, height");
    Headset headset{
        .name = field["name"].text(),
        .refresh_hz = field["refresh_hz"].real(1.0F, max_refresh_hz),
        .eye_size = {static_cast<std::uint32_t>(size[0].whole(1, max_eye_side)),
                     static_cast<std::uint32_t>(size[1].whole(1, max_eye_side))},
    };

    const json::Field eyes = field["eyes"];
    eyes.expect_size(2, "eyes: left, right");
    for (const Eye side : both_eyes) {
        const json::Field eye = eyes[static_cast<std::size_t>(side)];
        eye.allow_only({"tangents", "position", "orientation", "hidden_triangles"});
        headset.eyes[side] = read_eye(eye);
        if (eye.has("hidden_triangles")) headset.hidden_triangles[side] = read_triangles(eye["hidden_triangles"]);
    }
    return headset;
}

}  // namespace vergence::detail

namespace vergence {

using namespace detail;

Result<> validate(const Headset& headset) {
    if (!(headset.refresh_hz >= 1.0F && headset.refresh_hz <= max_refresh_hz)) {
        return fail(ErrorCode::invalid_argument, "the refresh rate must be 1 to 1000 Hz");
    }
    const auto [width, height] = headset.eye_size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_eye_side) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("an eye size of {}x{} is out of range (1 to {} a side)", width, height, max_eye_side));
    }
    for (const Eye eye : both_eyes) {
        if (const char* fault = fault_of(headset.eyes[eye], headset.hidden_triangles[eye])) {
            return fail(ErrorCode::invalid_argument, fmt::format("{} eye: {}", name(eye), fault));
        }
    }
    return {};
}

Result<Headset> load_headset(const std::filesystem::path& file) {
    Headset headset;
    return json::read_file(file, [&](const json::Field& root) { headset = read_headset(root); }).map([&] {
        return std::move(headset);
    });
}

Result<Headset> find_headset(const std::filesystem::path& name_or_file) {
    Result<Headset> built_in = built_in_headset(to_utf8(name_or_file));
    std::error_code ignored;
    const bool looks_like_a_file = name_or_file.has_extension() || name_or_file.has_parent_path() ||
                                   std::filesystem::exists(name_or_file, ignored);
    return built_in || !looks_like_a_file ? std::move(built_in) : load_headset(name_or_file);
}

}  // namespace vergence
