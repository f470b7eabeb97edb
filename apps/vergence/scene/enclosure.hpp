#pragma once

#include <optional>

#include "scene/scene.hpp"

namespace viewer {

bool could_be_sky(const Bounds& bounds);

/// What a sky or a box encloses, if there is one. It is made of the parts that span the scene along two axes or more.
std::optional<Bounds> find_enclosed(const Scene& scene);

}  // namespace viewer
