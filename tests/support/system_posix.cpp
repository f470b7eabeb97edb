#include <cstdlib>
#include <stdexcept>
#include <tuple>
#include <utility>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/files.hpp"
#include "support/system.hpp"

namespace test {

void set_variable(const char* name, const char* value) { value != nullptr ? setenv(name, value, 1) : unsetenv(name); }

std::string linux_shell(const std::string& command) {
    const TempFolder folder;
    const std::string line = "(" + command + ") >'" + (folder / "output").string() + "'";
    if (std::system(line.c_str()) != 0) throw std::runtime_error("failed: " + command);
    return read_file(folder / "output");
}

LoopbackSocket::LoopbackSocket(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    setsockopt(static_cast<int>(socket_), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    std::ignore = connect(static_cast<int>(socket_), reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

LoopbackSocket::~LoopbackSocket() { close(static_cast<int>(socket_)); }

bool LoopbackSocket::send(const void* bytes, std::size_t size) const {
    return std::cmp_equal(::send(static_cast<int>(socket_), bytes, size, MSG_NOSIGNAL), size);
}

bool LoopbackSocket::receive(void* bytes, std::size_t size) const {
    return std::cmp_equal(recv(static_cast<int>(socket_), bytes, size, MSG_WAITALL), size);
}

}  // namespace test
