#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include <glm/mat4x4.hpp>

#include <vergence/culling.hpp>
#include <vergence/graphics.hpp>
#include <vergence/hidden_area.hpp>

namespace vergence {

/// For renderers that take a camera and no matrices. All is in the world.
struct Camera {
    glm::vec3 position{0.0F};
    glm::vec3 forward{0.0F};  ///< These two are of unit length.
    glm::vec3 up{0.0F};
    Frustum frustum;  ///< Tangents: multiply them by the near plane's distance for `glFrustum`.
};

/// All that is needed to draw one eye.
struct View {
    Eye eye = Eye::left;
    Pose pose;              ///< In the world.
    Frustum frustum;        ///< What the target's viewport shows.
    glm::mat4 view_matrix;  ///< From the world to the eye, in world units.
    glm::mat4 projection;   ///< For the session's graphics API and the layer's depth range.
    RenderTarget target;
    /// The same as `pose.position` and `view_matrix`, for worlds that are too large for floats. See `Rig::reference`.
    glm::dvec3 absolute_position{0.0};
    glm::dmat4 absolute_view_matrix{1.0};
    bool narrow = false;  ///< It is one of `Frame::narrow_stereo`, which has its mask and its culler.

    Camera camera() const {
        const glm::mat4 rows = glm::transpose(view_matrix);
        return {pose.position, -glm::vec3(rows[2]), glm::vec3(rows[1]), frustum};
    }
};

/// A pair of views of one scene layer, in one frame.
struct Stereo {
    std::array<View, 2> views;  ///< Left, then right.
    DepthRange depth_range;     ///< As in the projections: in world units.
    Culler culler;

    /// Never null. It stays the same object until the mask changes: keep the pointer and compare.
    std::shared_ptr<const PerEye<HiddenArea>> hidden_area;

    /// Changes when the target images are new ones. Whatever was built on the old ones, such as framebuffers, is no
    /// longer in use by the GPU, and must be made again.
    std::uint64_t target_generation = 0;
};

}  // namespace vergence
