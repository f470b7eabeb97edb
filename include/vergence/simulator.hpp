#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <vergence/device.hpp>
#include <vergence/error.hpp>
#include <vergence/graphics.hpp>
#include <vergence/hand_joints.hpp>
#include <vergence/headset.hpp>
#include <vergence/log.hpp>
#include <vergence/pixels.hpp>
#include <vergence/profile.hpp>
#include <vergence/vibration.hpp>

namespace vergence {

class Simulator;

namespace detail {
class Runtime;
class SimulatedWorld;
std::unique_ptr<Runtime> make_simulated_runtime(const Simulator& simulator, Graphics graphics, bool eye_gaze);
}  // namespace detail

enum class SimulatorClock {
    stepped,    ///< Exactly one refresh period a frame, with no waiting: a run repeats exactly.
    real_time,  ///< Frames wait for the headset's rate.
};

struct SimulatorOptions {
    std::optional<Headset> headset{};  ///< Otherwise the one in the script's first line, or the default one.
    std::optional<Extent> eye_size{};  ///< In place of the headset's own.
    bool hidden_area = true;           ///< Otherwise the headset's mask is left out.
    SimulatorClock clock = SimulatorClock::stepped;
    std::filesystem::path script{};  ///< A script or a recording to play.
};

/// A pretend headset, room and user, to pass in `SessionOptions::simulator`. It serves one session at a time.
/// Poses are in standing space. Each change shows in the next frame, and holds until it is changed again. Any thread
/// may call it.
class Simulator {
public:
    /// A script is checked to its end here, so a run never stops halfway at a bad line. The options of
    /// `vergence run` take the place of these.
    [[nodiscard]] static Result<std::shared_ptr<Simulator>> create(const SimulatorOptions& wanted = {});

    Simulator(const Simulator&) = delete;
    Simulator& operator=(const Simulator&) = delete;
    ~Simulator();

    /// A device connects when it is first moved. A controller's aim follows its grip unless it is given.
    [[nodiscard]] Result<> move(Role device, const Motion& motion, const std::optional<Pose>& aim = {});
    [[nodiscard]] Result<> move(Role device, const Pose& pose) { return move(device, Motion{pose}); }
    Pose pose(Role device) const;

    /// Until the hand is next moved. Otherwise the palm lies beside the grip.
    [[nodiscard]] Result<> set_palm(Hand hand, const Pose& palm);

    /// Along the pose's -Z, or nowhere, as at first. Only a session that asked for eye gaze is told.
    [[nodiscard]] Result<> set_eye_gaze(const std::optional<Pose>& gaze);

    void set_connected(Role device, bool connected);

    /// By its path. A hand starts as "valve/index_controller". Controls that the profile lacks are ignored.
    [[nodiscard]] Result<> set_profile(Role device, std::string_view profile);
    const Profile* profile(Role device) const;  ///< Null until the device has been used.

    /// A trigger or a grip goes all the way. A direction of the d-pad pushes `pad` that way, and presses a trackpad.
    void press(Role device, Control control);
    void release(Role device, Control control);

    /// All at once. Values out of range are refused. With no `grip_force`, the grip presses by its travel alone.
    [[nodiscard]] Result<> set_controls(Role device, const RawControls& controls);
    RawControls controls(Role device) const;

    /// Tracks a hand's fingers, or stops. Unless a controller is connected in that hand, they work its controls.
    [[nodiscard]] Result<> set_joints(Hand hand, const std::optional<HandJoints>& joints);

    /// What its motor was last told, while that lasts.
    std::optional<Vibration> vibration(Role device) const;

    /// An untracked device has no pose.
    void set_tracked(Role device, bool tracked);
    /// An inferred pose is the runtime's estimate: it is there, but is not `Device::tracked`.
    void set_inferred(Role device, bool inferred);
    void set_status(Role device, TrackingStatus status);

    void set_focus(bool focus);

    /// Taking the headset off pauses the session.
    void set_worn(bool worn);

    /// What the headset's proximity sensor says. It pauses nothing, as on runtimes that go on with nobody there.
    void set_user_present(bool present);

    /// A message of the runtime's own, which reaches the log in the next frame.
    void send_message(LogLevel level, std::string_view message);

    /// Kills the runtime, or starts it again.
    void set_running(bool running);

    /// As the system's own recentering does: the seated origin moves to the head.
    void recenter();

    /// As quitting from the system menu does.
    void request_exit();

    [[nodiscard]] Result<> set_eye_distance(float metres);
    [[nodiscard]] Result<> set_hidden_area(Eye eye, std::vector<glm::vec2> triangles);

    Headset headset() const;

    /// The frame of the script's last line, if there is a script.
    std::optional<std::uint64_t> last_script_frame() const;

    /// The last submitted frame as the lenses would get it: the left eye, then the right, each in its own frustum,
    /// undistorted, with masked pixels black. The session must be open and have graphics.
    [[nodiscard]] Result<Pixels> screenshot(std::optional<Extent> eye_size = {});
    /// The same picture, drawn into the program's own image and stretched to fill it. It waits for nothing.
    [[nodiscard]] Result<> mirror(const Texture& target);

private:
    friend std::unique_ptr<detail::Runtime> detail::make_simulated_runtime(const Simulator&, Graphics, bool);
    explicit Simulator(std::shared_ptr<detail::SimulatedWorld> world);

    std::shared_ptr<detail::SimulatedWorld> world_;
};

}  // namespace vergence
