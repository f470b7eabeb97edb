#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/openvr/actions.hpp"
#include "runtime/openvr/devices.hpp"
#include "runtime/openvr/layer_submitter.hpp"
#include "runtime/openvr/motors.hpp"
#include "runtime/runtime.hpp"

namespace vergence::detail::openvr {

/// One stay with SteamVR: its events, its frames and its tracking. Any thread may `locate` and `vibrate`.
class Connection {
public:
    /// The client has its manifest. `textures` is null for a session without graphics.
    static Result<std::unique_ptr<Connection>> open(std::unique_ptr<Client> client, vr::EVRApplicationType type,
                                                    const std::string& program, const Graphics& graphics,
                                                    TextureBinding* textures);

    Connection(std::unique_ptr<Client> client, vr::EVRApplicationType type, GraphicsDevice* graphics);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    const RuntimeInfo& info() const { return info_; }

    /// When the frame will be seen. Absent, with no wait, if SteamVR sets this program no pace.
    Result<std::optional<Time>> wait_frame();

    Result<> sample(Time time, Snapshot& snapshot);
    Result<> end_frame(std::span<const Layer> layers);

    std::optional<Located> locate(DeviceId device, Time time) const;
    void vibrate(DeviceId device, const Vibration& vibration) { motors_->play(device, vibration); }
    std::vector<glm::vec2> hidden_area(Eye eye) const;
    std::optional<glm::vec2> play_area() const;

private:
    void describe();
    Result<> poll_events();
    Result<> wait_for_scene();
    Time next_photons() const;
    Result<> forgive_silence(Result<> shown);
    void send_pulse(DeviceId device, const Vibration& pulse) const;

    void sample_room(Snapshot& snapshot);
    void sample_device(Device& device, std::optional<Seconds> ahead);
    void sample_view(Snapshot& snapshot);

    /// A hand's grip, or any other device's own pose. `own` is the latter.
    std::optional<vr::TrackedDevicePose_t> pose_of(DeviceId device, const vr::TrackedDevicePose_t& own,
                                                   std::optional<Seconds> ahead) const;

    std::unique_ptr<Client> client_;
    vr::EVRApplicationType type_;
    GraphicsDevice* graphics_;
    RuntimeInfo info_;

    /// Over calls for input and poses, and writes to what `locate` reads. It is never held across a wait.
    mutable std::mutex tracking_mutex_;
    Devices devices_;
    Actions actions_;
    std::optional<Motors> motors_;
    std::optional<LayerSubmitter> layer_submitter_;

    bool told_to_quit_ = false;
    bool is_lost_ = false;
    bool seated_moved_ = false;
    bool standing_moved_ = false;
    std::uint64_t hidden_area_revision_ = 0;
    int unanswered_frames_ = 0;  ///< In a row.

    /// SteamVR's standing space in ours. They differ only until the room has been set up.
    Pose from_steam_;
    std::optional<bool> floor_known_;
    std::array<Pose, max_devices> grips_;  ///< Each controller's, in its own space.

    // The open frame's.
    bool has_scene_ = false;  ///< `WaitGetPoses` began it, and gave `poses_`.
    bool is_focused_ = false;
    std::optional<bool> may_draw_;  ///< Absent if the frame was lost to an error, which leaves what is shown as it is.
    Poses poses_{};
    std::optional<glm::vec3> last_head_position_;
    std::optional<Viewer> viewer_;
};

}  // namespace vergence::detail::openvr
