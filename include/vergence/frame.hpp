#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <vergence/controller.hpp>
#include <vergence/device.hpp>
#include <vergence/error.hpp>
#include <vergence/graphics.hpp>
#include <vergence/hand_joints.hpp>
#include <vergence/hand_meshes.hpp>
#include <vergence/input_event.hpp>
#include <vergence/rig.hpp>
#include <vergence/sample.hpp>
#include <vergence/session_event.hpp>
#include <vergence/time.hpp>
#include <vergence/transition_event.hpp>
#include <vergence/view.hpp>

namespace vergence {

class SceneLayer;

namespace detail {
struct FrameData;
}  // namespace detail

enum class MirrorEyes { left, right, both };

/// One turn of the loop: a snapshot, and the right to submit a picture for it. It can be moved to
/// another thread. A frame that is destroyed without `submit` goes out with no scene. One that was moved from
/// is empty: no devices, no events and no views.
class Frame {
public:
    explicit Frame(std::shared_ptr<detail::FrameData> data);
    Frame(Frame&& other) noexcept;
    Frame& operator=(Frame&& other) noexcept;
    ~Frame();

    /// Counts from 0, through pauses and reconnections.
    std::uint64_t index() const;

    /// When this frame will be seen. Every pose is predicted for it.
    Time display_time() const;

    /// Since the frame before.
    Duration delta() const;

    /// Whether the program has the user's input, and not a system menu or another program.
    bool focused() const;
    /// Whether the headset is being worn. Absent where the runtime does not tell.
    std::optional<bool> user_present() const;

    std::span<const SessionEvent> events() const;
    std::span<const TransitionEvent> transition_events() const;

    /// In tracking space. A device that has gone stays in the list, disconnected.
    std::span<const Device> devices() const;

    /// In tracking space; null unless the runtime is tracking that hand's fingers. With no controller in it, such a
    /// hand is a device too: a pinch is its trigger and a fist its grip.
    const HandJoints* joints(Hand hand) const;

    /// What `SessionOptions::draw_hands` draws, less the hints' labels, for a program that would rather do so itself.
    /// It is made at the first call, and is empty without focus.
    const TriangleMesh& hand_mesh() const;

    /// As `Input` had them in this frame.
    const Controller& controller(Role role) const;
    const Controller& left() const { return controller(Role::left_hand); }
    const Controller& right() const { return controller(Role::right_hand); }
    std::span<const InputEvent> input_events() const;

    /// For a `Clutch`. Unlike `Session::sample`, it is the same when a recording is played.
    Sample sample(Role role) const;

    /// The bottom scene layer's rig as this frame saw it. The poses below go through it.
    const Rig& rig() const;

    /// In the world. Each is absent while its device has no valid pose.
    std::optional<WorldMotion> motion(Role role) const;
    std::optional<Pose> head() const;
    std::optional<Ray> aim(Hand hand) const;
    std::optional<Pose> palm(Hand hand) const;
    std::optional<Ray> gaze() const;      ///< The head's.
    std::optional<Ray> eye_gaze() const;  ///< Only with `SessionOptions::eye_gaze`.
    std::optional<Listener> listener() const;

    /// The session's. Empty for a session without graphics, and once that has closed and this frame has ended.
    Graphics graphics() const;

    /// Null when there is nothing to draw: while paused, hidden or disconnected, or without graphics.
    const Stereo* stereo() const;
    const Stereo* stereo(const SceneLayer& layer) const;

    /// The narrow pair of a foveated layer, whose wide pair is in `stereo`. Otherwise null.
    const Stereo* narrow_stereo() const;
    const Stereo* narrow_stereo(const SceneLayer& layer) const;

    /// All that is to be drawn of the bottom scene layer: none; left and right; or, foveated, those and the narrow two.
    std::span<const View> views() const;

    /// For a renderer that has a framebuffer of its own: stretches its picture over one of this frame's views, in place
    /// of drawing that. The texture is read in queue order, and the pixels before this returns. Depth is not copied.
    [[nodiscard]] Result<> copy_into(const View& view, const Texture& picture) const;
    [[nodiscard]] Result<> copy_into(const View& view, const PixelView& picture) const;

    /// Takes the head's pose again, and changes the views and cullers to suit. Call it just before drawing: the later
    /// pose is a better guess, and is the one that is submitted. If there is none, the views stay as they were.
    [[nodiscard]] Result<> refresh_views();

    /// Draws the scenes and overlays into the program's own image, cropped to fill it. Call it once the drawing is
    /// queued and before `submit`. It queues GPU work and waits for nothing. With no views, the image turns black.
    [[nodiscard]] Result<> mirror(const Texture& target, MirrorEyes eyes = MirrorEyes::left) const;

    /// Hands the pictures to the runtime. Their drawing must be queued on the session's queue; it need not be done.
    /// It also fails if the frame should have had views and could not be given them.
    [[nodiscard]] Result<> submit();

private:
    const detail::FrameData& data() const;

    std::shared_ptr<detail::FrameData> data_;
};

}  // namespace vergence
