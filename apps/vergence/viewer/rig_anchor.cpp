#include "viewer/rig_anchor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <vergence/log.hpp>

#include "scene/survey.hpp"

namespace viewer {
namespace {

using namespace vergence;

/// The head that a standing place is chosen for. Seated, the menu lifts the user to it.
constexpr Pose nominal_head{{0.0F, eye_height, 0.0F}};

/// The floor under a head in tracking space, in world units from the rig.
Pose feet_of(const Pose& head, const Rig& rig) {
    Pose feet = levelled(head);
    feet.position *= glm::vec3(rig.world_per_metre(), 0.0F, rig.world_per_metre());
    return feet;
}

/// By more than a runtime's measurement wavers: 5 mm, or half a degree.
bool differ(const Pose& first, const Pose& second) {
    const Pose change = inverse(first) * second;
    return glm::length(change.position) > 0.005F || std::abs(yaw_of(change.orientation)) > glm::radians(0.5F);
}

}  // namespace

RigAnchor::RigAnchor(Session& session, bool follows_user)
    : session_(session),
      follows_user_(follows_user),
      home_(nominal_head),
      space_(session.space()),
      events_(session.on_event([this](const SessionEvent& event) {
          recentered_ |= event.kind == SessionEvent::Kind::recentered;
          restarted_ |= event.kind == SessionEvent::Kind::runtime_restored && seat_.has_value();
      })),
      poses_(session.on_poses([this](std::span<const Device> devices) { update(devices); })) {}

std::optional<Pose> RigAnchor::new_home(std::span<const Device> devices) {
    if (!follows_user_ || !session_.connected()) return std::nullopt;
    const auto head = std::ranges::find(devices, Role::head, &Device::role);
    const bool has_head = head != devices.end() && head->motion;

    // A runtime that starts anew chooses a new seat, though the user has not asked to be moved.
    if (restarted_) seat_ = session_.seat();
    restarted_ = restarted_ && !has_head;

    const bool recentered = std::exchange(recentered_, false);
    if (!recentered && seat_ && !differ(*seat_, session_.seat())) return std::nullopt;
    seat_ = session_.seat();
    if (session_.space() == TrackingSpace::seated) return nominal_head;

    // When tracking space itself has moved, the seat is an old one: the user is where their head is.
    return recentered && has_head ? head->motion->pose : *seat_;
}

void RigAnchor::update(std::span<const Device> devices) {
    Rig& rig = session_.rig();
    if (const auto home = new_home(devices)) {
        // Whoever changes the space moves the rig to suit.
        if (std::exchange(space_, session_.space()) == session_.space()) {
            warn_if_failed(rig.set_origin(rig.origin() * feet_of(home_, rig) * inverse(feet_of(*home, rig))));
        }
        home_ = *home;
    }
    const auto head = std::ranges::find(devices, Role::head, &Device::role);
    if (std::exchange(wants_head_, false) && head != devices.end() && head->motion) {
        const Pose& pose = head->motion->pose;
        home_ = {{pose.position.x, home_.position.y, pose.position.z}, pose.orientation};
    }
    if (const auto place = std::exchange(entering_, std::nullopt)) {
        warn_if_failed(rig.set_scale(1.0F));
        warn_if_failed(rig.set_origin(*place * inverse(feet_of(home_, rig))));
    }
}

}  // namespace viewer
