#pragma once

#include <initializer_list>
#include <memory>
#include <string>

#include "graphics/graphics_device.hpp"

namespace vergence::detail {

/// A row of a runtime's table of the graphics APIs that it takes. `make` is given only devices of that API.
template <class Binding>
struct GraphicsPairing {
    GraphicsApi api;
    std::unique_ptr<Binding> (*make)(GraphicsDevice& graphics);
};

/// Null for a session without graphics.
template <class Binding>
Result<std::unique_ptr<Binding>> bind_graphics(std::initializer_list<GraphicsPairing<Binding>> table,
                                               const Graphics& graphics, const std::string& runtime) {
    if (!graphics) return nullptr;
    for (const auto& [api, make] : table) {
        if (api == graphics->traits().api) return make(*graphics);
    }
    return fail(ErrorCode::missing_interface,
                "this program's graphics API cannot be used with " + runtime + "; use another runtime");
}

}  // namespace vergence::detail
