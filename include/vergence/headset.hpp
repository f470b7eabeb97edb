#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <vergence/error.hpp>
#include <vergence/frustum.hpp>
#include <vergence/pixels.hpp>

namespace vergence {

/// The optics of a simulated headset.
struct Headset {
    std::string name{};
    float refresh_hz = 90.0F;
    Extent eye_size{};
    PerEye<EyeGeometry> eyes{};
    PerEye<std::vector<glm::vec2>> hidden_triangles{};  ///< On each eye's z = -1 plane, three points to a triangle.

    bool operator==(const Headset&) const = default;
};

/// Awkward on purpose, with canted, asymmetric eyes and a mask, and small enough to render in software.
Headset default_headset();

std::vector<std::string_view> built_in_headset_names();

/// By one of those names. Letter case, spaces, hyphens and underscores do not matter.
[[nodiscard]] Result<Headset> built_in_headset(std::string_view name);

[[nodiscard]] Result<Headset> load_headset(const std::filesystem::path& file);

/// A built-in one by its name, or else a file.
[[nodiscard]] Result<Headset> find_headset(const std::filesystem::path& name_or_file);

/// Says what, if anything, keeps the simulator from using it.
[[nodiscard]] Result<> validate(const Headset& headset);

}  // namespace vergence
