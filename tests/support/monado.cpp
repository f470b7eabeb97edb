#include "support/monado.hpp"

#include <cmath>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <utility>

#include <X11/Xutil.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/files.hpp"

namespace test::monado {
namespace {

std::string shell(const std::string& command) {
    require();
    const TempFolder folder;
    const std::string line = "(" + command + ") >'" + (folder / "output").string() + "'";
    if (std::system(line.c_str()) != 0) throw std::runtime_error("failed: " + command);
    return read_file(folder / "output");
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

vergence::Pixels screenshot() {
    require();
    const std::unique_ptr<Display, decltype(&XCloseDisplay)> display(XOpenDisplay(nullptr), &XCloseDisplay);
    if (!display) throw std::runtime_error("cannot open Monado's display");
    vergence::Pixels picture{{2 * eye_size.width, eye_size.height}};
    XImage* image = XGetImage(display.get(), XDefaultRootWindow(display.get()), 0, 0, picture.size.width,
                              picture.size.height, AllPlanes, ZPixmap);
    if (image == nullptr) throw std::runtime_error("cannot read Monado's window");

    // At a depth of 24, a pixel is blue, green, red and an unused byte.
    picture.rgba.assign(image->data, image->data + std::size_t{4} * picture.size.width * picture.size.height);
    XDestroyImage(image);
    for (std::size_t i = 0; i < picture.rgba.size(); i += 4) {
        std::swap(picture.rgba[i], picture.rgba[i + 2]);
        picture.rgba[i + 3] = 255;
    }
    return picture;
}

vergence::Frustum frustum() { return {-0.916331F, 0.916331F, -0.986818F, 0.986818F}; }

WirePose& WirePose::operator=(const vergence::Pose& pose) {
    orientation = {pose.orientation.x, pose.orientation.y, pose.orientation.z, pose.orientation.w};
    position = pose.position;
    return *this;
}

Remote::Remote() : socket_((require(), socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))) {
    const sockaddr_in address{
        .sin_family = AF_INET,
        .sin_port = htons(static_cast<std::uint16_t>(std::stoi(std::getenv("MONADO_REMOTE_PORT")))),
        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);

    // The driver greets with its defaults, then its current state.
    std::array<Packet, 2> greeting;
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
        recv(socket_, greeting.data(), sizeof greeting, MSG_WAITALL) != sizeof greeting) {
        close(socket_);
        throw std::runtime_error("Monado's remote driver does not answer");
    }
    state = greeting.back();

    // Otherwise a bare hand takes over from each controller that is switched off.
    state.hands.left.hand_tracking = state.hands.right.hand_tracking = false;
    send();
}

Remote::~Remote() { close(socket_); }

void Remote::send() const {
    if (::send(socket_, &state, sizeof state, MSG_NOSIGNAL) != sizeof state) throw std::runtime_error("Monado is gone");
}

}  // namespace test::monado
