#pragma once

#include <optional>

#include "runtime/openxr/instance.hpp"
#include "runtime/openxr/space_batch.hpp"
#include "runtime/runtime.hpp"

namespace vergence::detail::openxr {

/// LOCAL, the one reference space that always exists. All is located in it and carried into standing space from there,
/// so a room that is not set up, or is lost for a moment, takes nothing else with it.
struct LocalSpace {
    XrSpace handle = XR_NULL_HANDLE;
    Pose in_standing{{0, default_eye_height, 0}};

    /// In standing space. Absent if the runtime has no pose for it.
    Result<std::optional<Located>> locate(XrSpace space, XrTime time, const SpaceBatch* fetched = nullptr) const;
};

/// The runtime's reference spaces. A call that fails costs its pose, so these fail only if the runtime is lost.
class Spaces {
public:
    Result<> create(const Instance& instance, XrSession session);

    LocalSpace local() const { return {local_, seated_origin_}; }
    XrSpace view() const { return view_; }
    Pose to_local(const Pose& standing) const { return inverse(seated_origin_) * standing; }

    void note_change(const XrEventDataReferenceSpaceChangePending& change);

    /// Those that are added to it before `sample` are located along with the head.
    SpaceBatch& start_batch();

    /// Fills in the spaces, the eyes, and the head, which is the first device.
    Result<> sample(XrTime time, Snapshot& snapshot);

    /// Tells each announced move once, when it is due.
    void take_moves(XrTime time, Snapshot& snapshot);

    /// Each leaves its last argument as it was if there is no pose, or `space` is null.
    Result<> locate(XrSpace space, XrTime time, Device& device) const;
    Result<> locate(XrSpace space, XrTime time, std::optional<Pose>& pose) const;
    Result<> locate_viewpoint(XrTime time, std::optional<Pose>& viewpoint) const;

    std::optional<glm::vec2> play_area() const;

private:
    Result<> measure_floor(XrTime time);
    Result<> sample_head(XrTime time, Snapshot& snapshot);
    Result<> sample_eyes(XrTime time, Snapshot& snapshot) const;

    XrSession session_ = XR_NULL_HANDLE;
    Space local_;
    Space view_;
    Space floor_;
    SpaceBatch batch_;
    std::optional<XrReferenceSpaceType> floor_type_;

    Pose seated_origin_ = LocalSpace{}.in_standing;
    bool floor_known_ = false;
    glm::vec3 last_head_position_{0, default_eye_height, 0};
    std::optional<XrTime> head_failing_since_;

    /// When an announced move takes effect. Runtimes announce early, and some announce several times.
    std::optional<XrTime> seated_moves_at_;
    std::optional<XrTime> standing_moves_at_;
};

}  // namespace vergence::detail::openxr
