#pragma once

#include <optional>
#include <vector>

#include <vergence/scene_layer.hpp>

/// Where a foveated eye's narrow view lies. It is a part of the whole picture, on the same pixels, so what it draws is
/// what a plain frame would.
namespace vergence::detail {

/// A whole picture: what it shows, and its size at full resolution.
struct WholePicture {
    Frustum frustum;
    Extent size;

    Frustum frustum_of(const Rect& part) const;
};

/// The least that holds, for each eye, all that is within `angle` of straight ahead and a soft edge round that.
Extent narrow_size(const PerEye<EyeGeometry>& eyes, const Framing& framing, Extent whole, float angle);

/// Round the direction `gaze`, which is in the eye's own space, as far as it stays inside the picture.
Rect place_narrow(const WholePicture& whole, Extent size, glm::vec3 gaze, float angle);

/// The part of a narrow view in which nothing of the wide one shows. It has no soft edge where the picture ends.
Frustum inside_soft_edge(const Frustum& narrow, const Frustum& whole);

}  // namespace vergence::detail
