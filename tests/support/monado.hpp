#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <glm/vec2.hpp>

#include <vergence/frustum.hpp>
#include <vergence/pixels.hpp>

#include "support/system.hpp"

/// Works the Monado service that scripts/with-monado started for this test.
namespace test::monado {

/// Throws unless there is one.
void require();

void kill();
void start();

/// Runs `monado-ctl` and gives what it printed.
std::string control(const std::string& arguments);

/// Its window: both eyes side by side, undistorted, each in `frustum()`.
vergence::Pixels screenshot();
vergence::Frustum frustum();
inline constexpr vergence::Extent eye_size{480, 540};

// The remote driver's packet, byte for byte.
struct WirePose {
    std::array<float, 4> orientation{0, 0, 0, 1};
    glm::vec3 position{0.0F};

    WirePose& operator=(const vergence::Pose& pose);
};

struct WireView {
    std::array<float, 4> angles{};  ///< Left, right, up, down.
    WirePose pose;
    std::uint32_t padding = 0;
};

struct WireButton {
    bool click = false;
    bool touch = false;
};

struct WireController {
    WirePose pose;
    glm::vec3 velocity{0.0F};
    glm::vec3 angular_velocity{0.0F};  ///< In its own space.
    std::array<float, 5> curls{};
    float trigger = 0;
    float squeeze = 0;
    float squeeze_force = 0;
    glm::vec2 stick{0.0F};
    float trackpad_force = 0;
    glm::vec2 trackpad{0.0F};
    bool hand_tracking = false;
    bool active = false;
    WireButton system, a, b, trigger_button, stick_button;
    bool trackpad_touch = false;
};

struct Packet {
    std::array<char, 8> header{};
    vergence::PerEye<WireView> views;
    WirePose head;
    bool use_views = false;
    vergence::PerHand<WireController> hands;
};
static_assert(sizeof(Packet) == 376);

/// The remote driver. Edit `state` and send it. Nothing is acknowledged, so wait until the change shows.
class Remote {
public:
    Remote();

    void send() const;

    Packet state;

private:
    LoopbackSocket socket_;
};

}  // namespace test::monado
