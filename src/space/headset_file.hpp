#pragma once

#include <vector>

#include <vergence/headset.hpp>

#include "base/json.hpp"

namespace vergence::detail {

Headset read_headset(const json::Field& field);

/// An eye's "tangents", "position" and "orientation".
EyeGeometry read_eye(const json::Field& field);

std::vector<glm::vec2> read_triangles(const json::Field& field);

}  // namespace vergence::detail
