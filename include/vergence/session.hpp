#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/comfort.hpp>
#include <vergence/error.hpp>
#include <vergence/frame.hpp>
#include <vergence/graphics.hpp>
#include <vergence/input.hpp>
#include <vergence/log.hpp>
#include <vergence/overlay.hpp>
#include <vergence/runtime_info.hpp>
#include <vergence/sample.hpp>
#include <vergence/scene_layer.hpp>
#include <vergence/session_event.hpp>
#include <vergence/subscription.hpp>
#include <vergence/timing.hpp>
#include <vergence/transitions.hpp>

namespace vergence {

class Interaction;
class Session;
class Simulator;

namespace detail {
class FrameLoop;
}

namespace openxr {
struct Extras;
struct Handles;
std::optional<Handles> handles(const Session& session);
std::optional<std::int64_t> runtime_time(const Session& session, Time time);
}  // namespace openxr

enum class TrackingSpace {
    standing,     ///< The origin is on the floor.
    seated,       ///< The origin is where the head was at the last recentering.
    local_floor,  ///< On the floor under that. It follows the system's recentering, which standing space may not.
};

struct SessionOptions {
    std::string name = "Vergence";  ///< The runtime shows it to the user.
    Graphics graphics{};            ///< Leave it empty for poses and input alone.
    RuntimeKind runtime = RuntimeKind::automatic;
    std::shared_ptr<Simulator> simulator{};  ///< Runs on this one, whatever `runtime` says.
    StereoOptions stereo{};
    TrackingSpace space = TrackingSpace::standing;
    bool overlay_only = false;                       ///< No scene: its overlays show over whichever program is running.
    bool reconnect = true;                           ///< Otherwise the loop ends when the runtime is lost.
    std::shared_ptr<const openxr::Extras> openxr{};  ///< Extensions and action sets; see `<vergence/openxr.hpp>`.
    bool eye_gaze = false;  ///< Where the user looks is private: it is read, and recorded, only if this is set.
    /// `open` gives up on a runtime that does not answer after this long. WiVRn is silent until a headset connects.
    Duration open_timeout = std::chrono::seconds(60);
    /// Draws controllers, bare hands and pointers into the top scene layer at `submit`, tested against its depth.
    bool draw_hands = false;
    /// Asked twenty times a second while `open` waits for the runtime. False gives up, as a time-out does.
    std::function<bool()> keep_waiting{};
};

/// A program's stay in VR. It outlives its connection: when the runtime dies the program is told once, frames go on
/// without views, and the session connects again when the runtime is back.
///
/// Use it from one thread at a time; a `Frame` may be on another, and some calls say that any thread may make
/// them. Handlers run inside `next_frame`, and
/// may use, close or destroy the session.
///
/// One that is closed, or was moved from, is harmless: it has no frames, and what could fail does.
class Session {
public:
    /// A failure leaves nothing behind, and can be retried. A real runtime allows one session in a process.
    [[nodiscard]] static Result<Session> open(const SessionOptions& options = {});

    Session(Session&&) noexcept;
    Session& operator=(Session&&) noexcept;
    ~Session();

    /// Leaves VR, as destroying the session does: it cancels a transition and waits for its `work`, and finishes a
    /// recording. No handler runs afterwards. Inside a handler, the work is done when `next_frame` returns,
    /// and a new session can be opened then.
    ///
    /// A frame that has not been submitted can still be drawn. The connection ends with it, or when a new session
    /// opens.
    void close();
    bool is_open() const;

    /// Waits for the headset's next frame. Empty once the user or the program has asked to exit.
    ///
    /// One frame is open at a time, so the one before goes out with no scene if it has not been submitted. With a
    /// `vulkan::QueueLock` another thread may still be drawing it. Then this waits for that thread, and gives a frame
    /// with nothing to draw every quarter of a second until it is done.
    ///
    /// If a handler throws, the frame goes out with no scene, its events are kept for the next, and this throws.
    std::optional<Frame> next_frame();

    /// The next frame is the last.
    void request_exit();

    bool connected() const;
    const RuntimeInfo& info() const;

    /// The one that it runs on, also if `RuntimeKind::simulator` made it. Null on a real runtime.
    std::shared_ptr<Simulator> simulator() const;

    /// On the clock of `Frame::display_time` and `locate`. A stepped clock stands at the latest frame's time.
    Time now() const;

    Input& input();

    /// Where a device is at a time of your choice, in tracking space: predicted ahead, or looked up a little way back.
    /// Absent if the runtime cannot say, or the time is more than a second from `now()`.
    ///
    /// Any thread may call these two, `now` and `Input::vibrate`, at any rate. They do not wait for the frame loop.
    std::optional<Motion> locate(Role role, Time time) const;
    Sample sample(Role role, Time time) const;

    /// From the next frame, the real room shows wherever the bottom scene layer's premultiplied alpha is under 1.
    /// This and the refresh rate are asked for again after a reconnection.
    [[nodiscard]] Result<> set_passthrough(bool on);
    bool passthrough() const;

    /// One of `RuntimeInfo::refresh_rates`. The runtime has the last word, in `RuntimeInfo::refresh_hz`.
    [[nodiscard]] Result<> request_refresh_rate(float hertz);

    /// From the next frame on, writes all that the runtime says as a script that the simulator can play. Each frame
    /// reaches the system as it happens. If a write fails the recording ends there, with a warning.
    /// A file that is already there is replaced only when the recording ends well; until then the new one is in
    /// `FILE.part-1`.
    [[nodiscard]] Result<> start_recording(const std::filesystem::path& file);
    /// Fails if a write did, or the file could not be put in its place. That is logged too, so it may be ignored.
    /// Any thread may call it, even while `next_frame` waits.
    Result<> stop_recording();

    /// The bottom scene layer, and its rig.
    SceneLayer& scene();
    Rig& rig();

    /// `key` is unique in the session; those that start with "vergence." are its own.
    [[nodiscard]] Result<Overlay> add_overlay(std::string key, const OverlayOptions& options = {});
    std::optional<Overlay> find_overlay(std::string_view key) const;

    /// A third pointer for overlays, beside the hands. It holds until it is set again.
    void set_desktop_pointer(const DesktopPointer& pointer);

    Transitions& transitions();

    /// Updates `interaction` in every frame, on the bottom scene layer's rig and before `on_poses`, and shows its
    /// blink, vignette and ticks. It rests during a transition. It may be moved or destroyed meanwhile.
    Subscription drive(Interaction& interaction);

    /// The user's own, which the `SettingsMenu` sets. They lie over the options of each interaction that is driven.
    void set_comfort_choices(const ComfortChoices& choices);
    Comfort comfort() const;  ///< What comes of that.

    /// For `SessionOptions::draw_hands` and `Frame::hand_mesh`, from the next frame.
    void set_hand_look(const HandLook& look);

    /// With `draw_hands`, a label that points at a control, which glows. An empty text takes it away.
    [[nodiscard]] Result<> set_hint(Hand hand, Control control, std::string_view text);

    /// A further scene layer, above the others. The pointer is good as long as the session.
    [[nodiscard]] Result<SceneLayer*> add_scene(const StereoOptions& options);
    /// From the next frame. `add_scene` may give the same pointer again.
    [[nodiscard]] Result<> remove_scene(const SceneLayer* layer);

    TrackingSpace space() const;
    void set_space(TrackingSpace space);

    /// At the next frame with a head pose, moves the origin to the head and turns it the way the head faces.
    /// Standing, the origin stays on the floor.
    void recenter();

    /// Where the runtime takes the user to be, in tracking space: their head at start-up, or when they last recentered
    /// through the system. Standing space is tied to the room, so this is how a standing program can follow that.
    Pose seat() const;

    /// The floor's y in tracking space. Absent while the runtime does not know it; standing space then takes the
    /// floor to be 1.6 m below the runtime's seated origin.
    std::optional<float> floor_height() const;

    /// The y in tracking space at which teleporting puts the world's ground, where that is not the real floor: a seated
    /// user may be shown the world from standing height.
    [[nodiscard]] Result<> set_ground_height(std::optional<float> height);
    std::optional<float> ground_height() const;

    /// The corners of the play area on the floor, in tracking space. Empty where the runtime knows none.
    std::vector<glm::vec3> play_area() const;

    /// A copy of how the frames have gone. It allocates nothing, and any thread may ask.
    Timing timing() const;

    /// What the GPU took for all of the frame with that `index`. Any thread may tell it, once, and some frames later
    /// will do.
    [[nodiscard]] Result<> report_gpu_time(std::uint64_t index, Seconds time);

    /// For every scene layer, from the next frame. It is for programs that draw into `RenderTarget::viewport`.
    [[nodiscard]] Result<> set_adaptive_resolution(const AdaptiveResolution& options);
    AdaptiveResolution adaptive_resolution() const;

    Subscription on_event(std::function<void(const SessionEvent&)> handler);

    /// Once a frame, before the views are made, so a handler can still move the rig for that frame.
    Subscription on_poses(std::function<void(std::span<const Device>)> handler);

private:
    friend std::optional<openxr::Handles> openxr::handles(const Session&);
    friend std::optional<std::int64_t> openxr::runtime_time(const Session&, Time);
    explicit Session(std::shared_ptr<detail::FrameLoop> loop);
    detail::FrameLoop& loop() const;

    mutable std::shared_ptr<detail::FrameLoop> loop_;  ///< Null after a move, until it is used again.
};

}  // namespace vergence
