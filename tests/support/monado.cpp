#include "support/monado.hpp"

#include <cstdlib>
#include <stdexcept>

#include "support/system.hpp"

namespace test::monado {
namespace {

std::string shell(const std::string& command) {
    require();
    return linux_shell(command);
}

}  // namespace

void require() {
    if (std::getenv("MONADO_REMOTE_PORT") == nullptr)
        throw std::runtime_error("run this test through scripts/launch-test");
}

void kill() {
    shell(R"sh(pid=$(cat "$MONADO_PID_FILE"); kill -9 "$pid"; while [ -e "/proc/$pid/exe" ]; do sleep 0.02; done)sh");
}
void start() { shell("monado-start"); }
std::string control(const std::string& arguments) { return shell("monado-ctl " + arguments); }

vergence::Frustum frustum() { return {-0.916331F, 0.916331F, -0.986818F, 0.986818F}; }

WirePose& WirePose::operator=(const vergence::Pose& pose) {
    orientation = {pose.orientation.x, pose.orientation.y, pose.orientation.z, pose.orientation.w};
    position = pose.position;
    return *this;
}

Remote::Remote() : socket_((require(), static_cast<std::uint16_t>(std::stoi(std::getenv("MONADO_REMOTE_PORT"))))) {
    // The driver greets with its defaults, then its current state.
    std::array<Packet, 2> greeting;
    if (!socket_.receive(greeting.data(), sizeof greeting))
        throw std::runtime_error("Monado's remote driver does not answer");
    state = greeting.back();

    // Otherwise a bare hand takes over from each controller that is switched off.
    state.hands.left.hand_tracking = state.hands.right.hand_tracking = false;
    send();
}

void Remote::send() const {
    if (!socket_.send(&state, sizeof state)) throw std::runtime_error("Monado is gone");
}

}  // namespace test::monado
