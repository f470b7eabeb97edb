#pragma once

#include <optional>
#include <string_view>

#include <vergence/pixels.hpp>

namespace viewer::gltf {

/// The size that the header of a PNG, a JPEG or a WebP gives. Absent for anything else.
std::optional<vergence::Extent> measure_image(std::string_view encoded);

/// Absent if the image is damaged, or not of its measured `size`.
std::optional<vergence::Pixels> decode_image(std::string_view encoded, vergence::Extent size);

}  // namespace viewer::gltf
