#pragma once

#include <vector>

#include "gltf/job.hpp"
#include "scene/scene.hpp"

namespace viewer::gltf {

/// Turns a specular-glossiness material into a metal-rough one. It comes with its diffuse colour as the base colour,
/// and its specular-glossiness map as the metal-rough map. `specular` has the glossiness in w. It may add two images.
void convert_glossy(Material& material, glm::vec4 specular, std::vector<vergence::Pixels>& images, Job& job);

}  // namespace viewer::gltf
