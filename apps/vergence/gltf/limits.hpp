#pragma once

#include <cstdint>
#include <string_view>

/// What one scene may hold. Each is checked before the memory or the time is spent. docs/limits.md lists them.
namespace viewer::gltf {

struct Limit {
    std::uint64_t most;
    std::string_view things;

    /// Refuses the file if `count` is more than `most`.
    void check(std::uint64_t count) const;
};

namespace limits {

inline constexpr Limit json_bytes{256ULL << 20U, "bytes of JSON"};
inline constexpr Limit parsed_bytes{64ULL << 20U, "bytes of JSON apart from its data URIs"};
inline constexpr Limit json_values{4'000'000, "JSON values"};
inline constexpr Limit json_depth{128, "levels of JSON nesting"};
inline constexpr Limit data_bytes{4ULL << 30U, "bytes of data, read and unpacked"};

inline constexpr Limit nodes{1'000'000, "nodes"};
inline constexpr Limit instances{2'000'000, "placed primitives"};
inline constexpr Limit vertices{32'000'000, "vertices"};
inline constexpr Limit indices{150'000'000, "indices"};
inline constexpr Limit drawn_shapes{1'000'000'000, "triangles, lines and points to draw"};
inline constexpr Limit morph_weights{4096, "morph weights on one mesh"};
inline constexpr Limit deformations{200'000'000, "vertices moved by morph targets and sets of joints"};
inline constexpr Limit animated_morphs{50'000'000, "vertices moved by animated morph targets"};
inline constexpr Limit keyframe_numbers{100'000'000, "numbers in keyframes"};
inline constexpr Limit implicit_elements{4'000'000, "elements in an accessor with no buffer view"};
inline constexpr Limit draco_elements{10'000'000, "triangles or points in one Draco primitive"};

inline constexpr Limit texels{1ULL << 30U, "pixels in all textures"};

/// Metres from the origin. Squares of such lengths still fit a float.
inline constexpr float coordinate = 1e12F;

/// Metres from the origin within which floats are good to 0.1 mm.
inline constexpr double near_origin = 1000.0;

/// Later warnings are dropped.
inline constexpr std::uint64_t warnings = 100;

}  // namespace limits
}  // namespace viewer::gltf
