#pragma once

#include <span>
#include <vector>

#include "hands/hand_model.hpp"
#include "scene/scene_targets.hpp"

namespace vergence::detail {

/// Lights a hand model, and draws it into a scene's picture. The light is worked out for each vertex here, so the
/// graphics seam needs none, and every API shows the same.
class HandPainter {
public:
    /// `eyes` are in tracking space, as are the vertices that it makes.
    void light(const TriangleMesh& mesh, std::span<const HandModel::Label> labels, const PerEye<Pose>& eyes);

    std::span<const MeshVertex> triangles() const { return triangles_; }

    /// They last until the next call.
    std::span<Draw> draws(const glm::mat4& transform, std::optional<Rect> viewport = {},
                          std::optional<Rect> scissor = {});

    Result<> draw_into(const ScenePicture& picture, const GraphicsDevice& graphics);

private:
    /// The part of a viewport that they cover. Absent if they are out of sight.
    std::optional<Rect> covered(const glm::mat4& transform, const Rect& viewport) const;

    PerEye<Pose> eyes_;
    std::vector<MeshVertex> lit_;
    std::vector<MeshVertex> triangles_;  ///< Those that face an eye.
    std::span<const HandModel::Label> labels_;
    std::vector<Draw> draws_;
};

DepthTest depth_test_for(const DepthRange& range);

}  // namespace vergence::detail
