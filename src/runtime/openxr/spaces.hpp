#pragma once

#include <optional>

#include "runtime/openxr/calls.hpp"
#include "runtime/snapshot.hpp"

namespace vergence::detail::openxr {

/// The runtime's reference spaces. All is located in LOCAL, the one that always exists, and carried into standing
/// space from there, so a room that is not set up, or is lost for a moment, takes nothing else with it.
class Spaces {
public:
    static constexpr const char* local_floor_extension = "XR_EXT_local_floor";

    Result<> create(XrSession session, bool has_local_floor);

    XrSpace local() const { return local_; }
    XrSpace view() const { return view_; }
    Pose to_local(const Pose& standing) const { return inverse(seated_origin_) * standing; }

    void note_change(const XrEventDataReferenceSpaceChangePending& change);

    /// Fills in the spaces, the eyes, and the head, which is the first device.
    Result<> sample(XrTime time, Snapshot& snapshot);

    /// Fills in the device's motion and whether it is tracked.
    Result<> locate(XrSpace space, XrTime time, Device& device) const;
    Result<> locate_head(XrTime time, Device& head) const { return locate(view_, time, head); }
    Result<std::optional<Pose>> locate(XrSpace space, XrTime time) const;

    std::optional<glm::vec2> play_area() const;

private:
    Result<> measure_floor(XrTime time);
    Result<> sample_head(XrTime time, Snapshot& snapshot);
    Result<> sample_eyes(XrTime time, Snapshot& snapshot) const;

    XrSession session_ = XR_NULL_HANDLE;
    Space local_;
    Space view_;
    Space floor_;
    std::optional<XrReferenceSpaceType> floor_type_;

    Pose seated_origin_{{0, default_eye_height, 0}};
    bool floor_known_ = false;
    glm::vec3 last_head_position_{0, default_eye_height, 0};

    /// When an announced move takes effect. Runtimes announce early, and some announce several times.
    std::optional<XrTime> seated_moves_at_;
    std::optional<XrTime> standing_moves_at_;
};

}  // namespace vergence::detail::openxr
