#pragma once

#include <array>
#include <span>
#include <vector>

#include <vergence/input.hpp>

#include "overlay/aim_steadier.hpp"
#include "overlay/laser.hpp"
#include "overlay/overlay_targets.hpp"
#include "runtime/snapshot.hpp"

namespace vergence::detail {

/// Turns the hands, the desktop's mouse and a dashboard's laser into overlays' mouse events, and lets hands move them.
class OverlayPointers {
public:
    /// In tracking space.
    struct Moment {
        std::span<const Device> devices;
        PerHand<const HandJoints*> joints;
        PerHand<bool> touches;  ///< A thing in the scene, which its grab is then for.
        Seconds elapsed{};
        bool focused = false;
        bool recentered = false;
        bool is_faded = false;  ///< Only what is above the fade can be seen.
    };

    /// What is not finite is taken for no ray, and no scrolling.
    void set_desktop_pointer(const DesktopPointer& pointer);

    /// Once a frame, before the input's update, so that a click on an overlay is kept from the scene.
    void aim(OverlayRegistry& overlays, const Moment& moment, Input& input);

    /// As of the last `aim`.
    bool has_modal() const { return has_modal_; }

    /// Once the program has seen them.
    void forget_events(OverlayRegistry& overlays);

    /// After the input's update. It adds to the events, and runs the handlers.
    void point(OverlayRegistry& overlays, const Input& input, std::span<const TabPointer> lasers, Seconds elapsed);

private:
    struct Aim {
        std::uint64_t overlay = 0;  ///< A `PanelLabel::id`.
        glm::vec2 position{0.0F};
    };

    /// A tip that has gone through an overlay.
    struct Press {
        std::uint64_t overlay;
        PanelHit first;  ///< The pointer stays there until the tip has slid well away.
        bool has_slid = false;
        bool is_new = true;
    };

    struct HandState {
        explicit HandState(Hand hand) : laser(hand) {}

        AimSteadier steadier;
        Laser laser;
        std::optional<glm::vec3> tip;
        std::optional<Press> press;
        std::optional<Pose> aim;
        std::optional<Pose> motion;  ///< Of the aim, since the frame before.
        std::uint64_t carried = 0;
        bool was_grabbing = false;
    };

    void aim_hand(Hand hand, OverlayRegistry& overlays, const Moment& moment, Input& input);
    static std::optional<OverlayTarget> touch(HandState& state, std::optional<OverlayTarget> target);
    void show_laser(Laser& laser, OverlayRegistry& overlays, const Pose& aim,
                    const std::optional<OverlayTarget>& target, glm::vec3 eyes, const OverlayTargets& targets);
    void carry(Hand hand, OverlayRegistry& overlays, const Controller& controller);
    PointerInput input_of(Hand hand, const Controller& controller, Seconds elapsed) const;

    DesktopPointer desktop_;
    bool desktop_was_pressed_ = false;
    bool has_modal_ = false;
    PerHand<HandState> hands_{HandState(Hand::left), HandState(Hand::right)};
    std::array<Aim, all_pointers.size()> aims_;
    std::vector<PlacedOverlay> placed_;  ///< Empty between calls; a member, so that its memory is kept.
};

}  // namespace vergence::detail
