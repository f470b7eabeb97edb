#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace test {

/// Null removes it.
void set_variable(const char* name, const char* value);

/// Runs a command with Linux's shell, from under Wine too, and gives what it printed. It throws if that fails.
std::string linux_shell(const std::string& command);

/// A TCP connection to this machine. If nothing listens, each call fails.
class LoopbackSocket {
public:
    explicit LoopbackSocket(std::uint16_t port);
    LoopbackSocket(const LoopbackSocket&) = delete;
    LoopbackSocket& operator=(const LoopbackSocket&) = delete;
    ~LoopbackSocket();

    bool send(const void* bytes, std::size_t size) const;
    bool receive(void* bytes, std::size_t size) const;

private:
    std::uintptr_t socket_;
};

}  // namespace test
