#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <fmt/ranges.h>

#include <vergence/headset.hpp>

#include "base/text_file.hpp"

namespace vergence {

using namespace detail;

namespace {

struct Figures {
    std::string_view key;
    std::string_view name;
    float refresh_hz;
    Extent eye_size;
    float eye_distance_mm;
    float hidden_percent;
    Frustum left;
    Frustum right;
    glm::vec3 left_turn_degrees{0.0F};  ///< About x, y and z. The right eye turns the opposite way.
    float eye_z = 0.0F;                 ///< Metres behind the head's origin.
};

// All but the first are as measured for Richard Musil's HMD Geometry Database; docs/simulator.md gives the credits.
// clang-format off
constexpr std::array<Figures, 10> headsets{{
    {"default", "Vergence simulator", 90, {640, 660}, 63.0F, 6.0F,
     {-1.08F, 0.94F, -1.10F, 0.98F}, {-0.95F, 1.07F, -1.09F, 0.99F}, {0, 4, 0}},
    {"vive", "HTC Vive", 90, {1852, 2056}, 72.4F, 19.1F,
     {-1.397283F, 1.250510F, -1.477517F, 1.464221F}, {-1.247887F, 1.394608F, -1.475235F, 1.460934F}, {0, 0, 0}, 0.015F},
    {"index", "Valve Index", 144, {2468, 2740}, 58.0F, 24.88F,
     {-1.279120F, 1.258676F, -1.408557F, 1.413973F}, {-1.257541F, 1.281748F, -1.407222F, 1.415720F}, {0, 5, 0}},
    {"index-parallel", "Valve Index, parallel projection", 144, {2468, 2740}, 69.544F, 24.88F,
     {-1.538816F, 1.055010F, -1.408557F, 1.413973F}, {-1.054081F, 1.542173F, -1.407222F, 1.415720F}},
    {"rift-cv1", "Oculus Rift CV1", 90, {1344, 1600}, 60.548F, 10.03F,
     {-0.964926F, 0.715264F, -1.110925F, 0.889498F}, {-0.715264F, 0.964926F, -1.110925F, 0.889498F}},
    {"quest2", "Meta Quest 2", 72, {2352, 2368}, 63.5F, 7.12F,
     {-1.279942F, 1.0F, -1.191754F, 1.110613F}, {-1.0F, 1.279942F, -1.191754F, 1.110613F}},
    {"quest3", "Meta Quest 3", 72, {2064, 2240}, 68.294F, 10.66F,
     {-1.376382F, 0.839100F, -1.428148F, 0.965689F}, {-0.839100F, 1.376382F, -1.428148F, 0.965689F}},
    {"reverb-g2", "HP Reverb G2", 90, {2248, 2192}, 68.0F, 16.51F,
     {-1.167639F, 0.991869F, -1.056352F, 1.056971F}, {-0.993480F, 1.172087F, -1.054743F, 1.056776F},
     {-0.1267F, -0.0513F, 0.1218F}},
    {"pimax-5k", "Pimax 5K Plus, large field", 90, {3412, 2104}, 70.0F, 3.49F,
     {-2.769231F, 1.346154F, -1.269841F, 1.269841F}, {-1.346154F, 2.769231F, -1.269841F, 1.269841F}, {0, 10, 0}},
    {"pico4", "PICO 4", 90, {2160, 2160}, 64.0F, 0.0F,
     {-1.279942F, 1.279942F, -1.279942F, 1.279942F}, {-1.279942F, 1.279942F, -1.279942F, 1.279942F}},
}};
// clang-format on

/// Triangles that fill the square from -1 to 1 outside a circle.
std::vector<glm::vec2> outside_circle(float radius) {
    constexpr int sectors = 64;  // A multiple of 8, so that the square's corners are on spokes.
    struct Spoke {
        glm::vec2 inner, outer;
    };
    const auto spoke = [radius](int index) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(index % sectors) / sectors;
        const glm::vec2 way(std::cos(angle), std::sin(angle));
        const float to_edge = 1.0F / std::max(std::abs(way.x), std::abs(way.y));
        return Spoke{way * std::min(radius, to_edge), way * to_edge};
    };
    std::vector<glm::vec2> triangles;
    for (int sector = 0; sector < sectors; ++sector) {
        const Spoke from = spoke(sector);
        const Spoke to = spoke(sector + 1);
        if (from.inner != from.outer) triangles.insert(triangles.end(), {from.inner, from.outer, to.outer});
        if (to.inner != to.outer) triangles.insert(triangles.end(), {from.inner, to.outer, to.inner});
    }
    return triangles;
}

float area_of(const std::vector<glm::vec2>& triangles) {
    float area = 0.0F;
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        const glm::vec2 u = triangles[i + 1] - triangles[i];
        const glm::vec2 v = triangles[i + 2] - triangles[i];
        area += std::abs(u.x * v.y - u.y * v.x) / 2;
    }
    return area;
}

/// A round opening that hides the given share of the picture. The eyes wind opposite ways, as a real Index's do.
std::vector<glm::vec2> lens_mask(const Frustum& frustum, float hidden_share, Eye eye) {
    if (hidden_share == 0.0F) return {};
    float small = 0.0F;
    float large = std::numbers::sqrt2_v<float>;
    for (int step = 0; step < 20; ++step) {
        const float middle = (small + large) / 2;
        (area_of(outside_circle(middle)) > 4 * hidden_share ? small : large) = middle;
    }
    std::vector<glm::vec2> triangles = outside_circle(small);
    for (glm::vec2& point : triangles) point = frustum.from_uv(0.5F * point + 0.5F);
    if (eye == Eye::right) std::ranges::reverse(triangles);
    return triangles;
}

Headset make(const Figures& figures) {
    Headset headset{std::string(figures.name), figures.refresh_hz, figures.eye_size};
    const glm::quat turn(glm::radians(figures.left_turn_degrees));
    const float x = figures.eye_distance_mm / 2000.0F;
    headset.eyes = {{{{-x, 0, figures.eye_z}, turn}, figures.left},
                    {{{x, 0, figures.eye_z}, glm::conjugate(turn)}, figures.right}};
    for (const Eye eye : both_eyes) {
        headset.hidden_triangles[eye] = lens_mask(headset.eyes[eye].frustum, figures.hidden_percent / 100, eye);
    }
    return headset;
}

std::string plain(std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
    return letters;
}

}  // namespace

Headset default_headset() { return make(headsets.front()); }

std::vector<std::string_view> built_in_headset_names() {
    std::vector<std::string_view> names(headsets.size());
    std::ranges::transform(headsets, names.begin(), &Figures::key);
    return names;
}

Result<Headset> built_in_headset(std::string_view name) {
    for (const Figures& figures : headsets) {
        if (plain(name) == plain(figures.key) || plain(name) == plain(figures.name)) return make(figures);
    }
    return fail(ErrorCode::invalid_argument, fmt::format("no headset is called \"{}\"; the built-in ones are {}",
                                                         shortened(name), fmt::join(built_in_headset_names(), ", ")));
}

}  // namespace vergence
