#pragma once

#include <vector>

#include <glm/mat4x4.hpp>

#include "gl.hpp"
#include "scan.hpp"

/// A stylus for pointing at the data.
struct Probe {
    glm::vec3 tip;
    glm::vec3 direction;
};

/// Draws the scan with OpenGL 3.3. Like most desktop programs, it writes colour that is already sRGB-encoded.
class Plot {
public:
    Plot();

    /// Fills the framebuffer that is bound.
    void draw(const glm::mat4& view, const glm::mat4& projection) const;

    float level = scan::base + 150.0F;  ///< The z of the contour that is picked out.
    std::vector<Probe> probes;

private:
    GLuint program_ = 0;
    GLuint vertex_array_ = 0;
    GLsizei exhibit_vertices_ = 0;
    GLsizei probe_vertices_ = 0;
};
