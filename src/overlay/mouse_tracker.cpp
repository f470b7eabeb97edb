#include "overlay/mouse_tracker.hpp"

namespace vergence::detail {

void MouseTracker::update(Pointer pointer, std::optional<glm::vec2> position, const PointerInput& input,
                          std::vector<MouseEvent>& events) {
    using enum MouseEvent::Kind;
    const bool moved = position && (!inside_ || *position != position_);
    position_ = position.value_or(position_);
    const auto tell = [&](MouseEvent::Kind kind) -> MouseEvent& {
        return events.emplace_back(MouseEvent{kind, pointer, position_});
    };

    if (position && !inside_) tell(enter);
    if (moved) tell(move);
    if (down_ && !input.held) {
        down_ = false;
        tell(button_up).cancelled = input.cancelled || !position;
    }
    if (position && input.just_pressed && !down_) {
        down_ = true;
        tell(button_down);
    }
    if (position && input.scroll != 0.0F) tell(scroll).scroll = input.scroll;
    if (!position && inside_) tell(leave);
    inside_ = position.has_value();
}

}  // namespace vergence::detail
