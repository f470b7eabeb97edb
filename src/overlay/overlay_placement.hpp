#pragma once

#include <optional>
#include <vector>

#include <vergence/overlay_options.hpp>
#include <vergence/panel_shape.hpp>
#include <vergence/pixels.hpp>
#include <vergence/rig.hpp>
#include <vergence/stereo_layout.hpp>

namespace vergence::detail {

/// What overlays are placed by in one frame, in tracking space.
struct AnchorPoses {
    std::optional<Pose> head;  ///< As it is drawn from.
    Pose seat;
    std::vector<Device> devices;
    Rig rig;
    bool can_curve = false;
    bool has_dashboard = false;
};

Result<> check(const OverlayOptions& options);

/// Its own pose in tracking space. Absent while its anchor has none.
std::optional<Pose> anchored(const OverlayOptions& options, const AnchorPoses& anchors);

/// Whether each eye has a half of the picture.
bool is_stereo(const OverlayOptions& options);
bool is_seen_by(Eye eye, const OverlayOptions& options);

/// What an eye is shown of the picture. `min` is the overlay's top left, so it is the greater where that is flipped.
TextureBounds part_for(const OverlayOptions& options, Eye eye);

/// The size, in the picture's pixels, of the part that one eye is shown.
glm::vec2 shown_pixels(const OverlayOptions& options, Extent picture);

/// Absent while its anchor has no pose.
std::optional<PanelShape> place(const OverlayOptions& options, Extent picture, const AnchorPoses& anchors);

/// The `pose` that it has after a motion of tracking space. Absent while its anchor has no pose.
std::optional<Pose> moved_pose(OverlayOptions options, const AnchorPoses& anchors, const Pose& by);

/// How many times to halve a picture that has `density` texels to each of the display's pixels. It keeps `current`
/// unless that is well off, so a swaying head does not make the overlay flicker between two.
int halvings_for(float density, int current);

}  // namespace vergence::detail
