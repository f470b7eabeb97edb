#pragma once

#include <memory>
#include <string>
#include <vector>

#include <vergence/controls.hpp>

#include "graphics/graphics_device.hpp"

namespace vergence::detail {

/// A label that points at a control.
struct Hint {
    Hand hand;
    Control control;
    std::string text;
    Texture label;  ///< Opaque.
};

/// Frames share the list, so a change makes a new one.
using Hints = std::shared_ptr<const std::vector<Hint>>;

/// An empty text takes the hint away.
Result<> set_hint(Hints& hints, GraphicsDevice& graphics, Hand hand, Control control, std::string_view text);

}  // namespace vergence::detail
