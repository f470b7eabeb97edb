#include <array>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <utility>

#include <winsock2.h>

#include <vergence/utf8.hpp>

#include "support/files.hpp"
#include "support/system.hpp"

namespace test {

void set_variable(const char* name, const char* value) {
    _wputenv_s(vergence::utf8_path(name).c_str(), vergence::utf8_path(value != nullptr ? value : "").c_str());
}

// CreateProcess can start a Linux program too, but gives nothing to wait on.
std::string linux_shell(const std::string& command) {
    using Spawn = LONG(WINAPI*)(const char* const* arguments, int wait);
    void* const found = reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"ntdll"), "__wine_unix_spawnvp"));
    const auto spawn = reinterpret_cast<Spawn>(found);
    const std::string line = "(" + command + R"() >"$WINEPREFIX/drive_c/output")";
    const std::array<const char*, 4> arguments{"/bin/sh", "-c", line.c_str(), nullptr};
    if (spawn == nullptr || spawn(arguments.data(), TRUE) != 0) throw std::runtime_error("failed: " + command);
    return read_file("C:/output");
}

LoopbackSocket::LoopbackSocket(std::uint16_t port) {
    WSADATA library{};
    WSAStartup(MAKEWORD(2, 2), &library);
    socket_ = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const BOOL on = TRUE;
    setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        throw std::runtime_error("cannot connect to Monado's remote driver");
}

LoopbackSocket::~LoopbackSocket() {
    closesocket(socket_);
    WSACleanup();
}

bool LoopbackSocket::send(const void* bytes, std::size_t size) const {
    return std::cmp_equal(::send(socket_, static_cast<const char*>(bytes), static_cast<int>(size), 0), size);
}

bool LoopbackSocket::receive(void* bytes, std::size_t size) const {
    // Wine ignores MSG_WAITALL.
    for (std::span rest(static_cast<char*>(bytes), size); !rest.empty();) {
        const int count = recv(socket_, rest.data(), static_cast<int>(rest.size()), 0);
        if (count <= 0) return false;
        rest = rest.subspan(count);
    }
    return true;
}

}  // namespace test
