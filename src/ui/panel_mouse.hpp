#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include <vergence/overlay.hpp>
#include <vergence/time.hpp>

namespace vergence::detail {

/// Makes ImGui's one mouse out of an overlay's three pointers. It goes to the one that works: that clicks, scrolls or
/// moves about. One that only rests on the overlay does not take it from another.
class PanelMouse {
public:
    /// Takes this frame's events.
    void update(const Overlay& overlay, Seconds elapsed);

    /// As if the button had been taken away.
    void let_go();

    /// In pixels. It is absent in the frame of a cancelled release, which therefore lands on nothing.
    std::optional<glm::vec2> position() const { return position_; }
    bool down() const { return down_; }
    float scroll() const { return scroll_; }

    /// Where a pointer is on the overlay, whether or not it has the mouse.
    std::optional<glm::vec2> uv_of(Pointer pointer) const { return uvs_[static_cast<std::size_t>(pointer)]; }

private:
    bool claims(const MouseEvent& event) const;

    std::array<std::optional<glm::vec2>, 3> uvs_;
    std::array<float, 3> travels_{};  ///< In uv, over about the last half second.
    Pointer owner_ = Pointer::right_hand;
    Pointer last_worker_ = Pointer::right_hand;  ///< To click or scroll.
    std::optional<glm::vec2> position_;
    bool down_ = false;
    float scroll_ = 0.0F;
};

}  // namespace vergence::detail
