#pragma once

#include <optional>

#include "overlay/overlay_registry.hpp"

namespace vergence::detail {

/// One hand's beam. It is a narrow overlay that turns about its length to face the head, so it needs no renderer.
class Laser {
public:
    explicit Laser(Hand hand) : hand_(hand) {}

    /// In tracking space. It lies just over the overlay that has the options `panel`.
    Result<> show(OverlayRegistry& overlays, glm::vec3 from, glm::vec3 to, glm::vec3 head, const OverlayOptions& panel);
    void hide();

private:
    Hand hand_;
    std::optional<Overlay> overlay_;  ///< Made when it is first shown.
    bool shown_ = false;
};

}  // namespace vergence::detail
