#pragma once

#include <optional>
#include <vector>

#include <vergence/mouse_event.hpp>

namespace vergence::detail {

/// One pointer in one frame.
struct PointerInput {
    bool held = false;
    bool just_pressed = false;
    bool cancelled = false;
    float scroll = 0.0F;
};

/// One pointer's dealings with one overlay.
class MouseTracker {
public:
    /// `position` is absent unless the pointer is on this overlay, and on none above it.
    void update(Pointer pointer, std::optional<glm::vec2> position, const PointerInput& input,
                std::vector<MouseEvent>& events);

private:
    bool inside_ = false;
    bool down_ = false;
    glm::vec2 position_{0.0F};
};

}  // namespace vergence::detail
