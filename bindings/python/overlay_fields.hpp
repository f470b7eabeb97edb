#pragma once

#include <vergence/overlay_options.hpp>

#include "records.hpp"

namespace vergence::python {

inline auto overlay_fields() {
    return FIELDS(OverlayOptions, anchor, device, pose, distance, width, alpha, uv_offset, uv_scale, eyes, sort_order,
                  above_fade, curved, radius_range, radius, antialias, high_quality, mouse_input, mouse_scale, laser,
                  movable, modal, blocks_pointers, projection);
}

}  // namespace vergence::python
