#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <poll.h>
#include <pwd.h>
#include <unistd.h>

#include "platform/process.hpp"

namespace cli {
namespace {

std::atomic<bool> requested = false;
std::atomic<bool> insisted = false;
std::atomic<bool> is_insisting_heeded = false;

extern "C" void request_stop(int signal) {
    const bool is_repeated = requested.exchange(true);
    // A terminal that closes often sends two, and nobody is there to insist.
    if (signal == SIGHUP) return;
    if (is_repeated) insisted = true;
    if (!is_repeated && is_insisting_heeded) return;
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
}

/// Unlike `SIG_IGN`, a program that a runtime starts does not inherit this.
extern "C" void do_nothing(int /*signal*/) {}

}  // namespace

void guard_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);  // It takes the lowest free number.
    }
    std::signal(SIGPIPE, do_nothing);
    std::signal(SIGXFSZ, do_nothing);
}

void catch_stop_requests() {
    std::signal(SIGINT, request_stop);
    std::signal(SIGTERM, request_stop);
    if (std::signal(SIGHUP, request_stop) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // As under nohup.
}

bool stop_requested() { return requested; }

void heed_insisting() { is_insisting_heeded = true; }
bool stop_insisted() { return insisted; }

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

std::optional<char> read_typed() {
    // Reading would suspend a job in the background.
    if (isatty(STDIN_FILENO) != 0 && tcgetpgrp(STDIN_FILENO) != getpgrp()) return std::nullopt;
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    char typed = 0;
    if (poll(&input, 1, 0) <= 0 || read(STDIN_FILENO, &typed, 1) != 1) return std::nullopt;
    return typed;
}

Identity identity() {
    Identity who;
    for (const char* variable : {"USER", "LOGNAME", "SUDO_USER"}) {
        if (const char* user = std::getenv(variable)) who.users.emplace_back(user);
    }
    if (const char* home = std::getenv("HOME")) who.homes.emplace_back(home);
    if (const passwd* account = getpwuid(getuid())) {
        who.users.emplace_back(account->pw_name);
        who.homes.emplace_back(account->pw_dir);
    }
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    who.host = host.data();
    return who;
}

bool are_the_same_name(const std::filesystem::path& first, const std::filesystem::path& second) {
    return first == second;
}

std::int64_t save_stamp(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::last_write_time(file, ignored).time_since_epoch().count();
}

void set_default_variable(const char* name, const char* value) { setenv(name, value, 0); }

}  // namespace cli
