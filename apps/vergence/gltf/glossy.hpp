#pragma once

#include <array>
#include <map>
#include <vector>

#include "gltf/job.hpp"
#include "scene/scene.hpp"

namespace viewer::gltf {

/// Turns specular-glossiness materials into metal-rough ones. It may add two images for each.
class GlossyConverter {
public:
    GlossyConverter(std::vector<vergence::Pixels>& images, Job& job) : images_(images), job_(job) {}

    /// `material` comes with its diffuse colour as the base colour, and its specular-glossiness map as the metal-rough
    /// map. `specular` has the glossiness in w.
    void convert(Material& material, glm::vec4 specular);

private:
    void add_images(const Material& material, glm::vec4 specular);

    std::vector<vergence::Pixels>& images_;
    Job& job_;
    std::map<std::array<double, 9>, std::uint32_t> made_;  ///< From the maps and factors to the first of two images.
};

}  // namespace viewer::gltf
