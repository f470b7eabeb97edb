#pragma once

#include <algorithm>

#include <vergence/frustum.hpp>
#include <vergence/pixels.hpp>

namespace vergence::detail {

/// What a mirror shows of an eye: the largest middle part of `frustum` that has the viewport's shape.
inline Frustum mirror_crop(const Frustum& frustum, Extent viewport) {
    const float aspect = static_cast<float>(viewport.width) / static_cast<float>(viewport.height);
    const float width = std::min(frustum.width(), frustum.height() * aspect);
    const glm::vec2 trim(frustum.width() - width, frustum.height() - width / aspect);
    return {frustum.left + trim.x / 2, frustum.right - trim.x / 2, frustum.bottom + trim.y / 2,
            frustum.top - trim.y / 2};
}

}  // namespace vergence::detail
