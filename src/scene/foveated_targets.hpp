#pragma once

#include <vector>

#include "scene/narrow_view.hpp"
#include "scene/stereo_targets.hpp"

namespace vergence::detail {

/// The wide and the narrow images that a foveated layer is drawn into, and their joining.
class FoveatedTargets {
public:
    /// `spec` is as it would be for a plain layer.
    static Result<FoveatedTargets> create(Runtime& runtime, GraphicsDevice& graphics, TargetSpec spec, float wide_scale,
                                          Extent narrow_size);

    /// One eye in one frame.
    struct Plan {
        Frustum whole;
        Frustum narrow;
        Extent wide_viewport;
        Extent narrow_viewport;
        Extent joined_viewport;
    };

    /// Triangles over what the narrow view hides of the wide one, on the eye's z = -1 plane.
    void add_hidden_by_narrow(const Plan& plan, std::vector<glm::vec2>& triangles) const;

    /// Once both are resolved. A picture with alpha gets a hard edge, since blending would count its alpha twice.
    Result<> join(Eye eye, const Plan& plan, Blend blend, GraphicsDevice& graphics, GpuImage& joined) const;

    StereoTargets wide;
    StereoTargets narrow;
};

Extent scaled(Extent size, float scale);

}  // namespace vergence::detail
