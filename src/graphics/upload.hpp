#pragma once

#include "graphics/graphics_device.hpp"

namespace vergence::detail {

/// Makes `texture` an image of these pixels, keeping the one that it has if that is the right size.
Result<> upload(GraphicsDevice& graphics, const Pixels& pixels, Texture& texture);

}  // namespace vergence::detail
