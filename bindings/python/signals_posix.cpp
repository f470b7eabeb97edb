#include <array>
#include <csignal>

#include "signals.hpp"

namespace vergence::python {
namespace {

/// Those that programs usually handle.
constexpr std::array signals{SIGTERM, SIGINT, SIGALRM, SIGCHLD, SIGWINCH, SIGUSR1, SIGUSR2, SIGPROF, SIGVTALRM};
constexpr std::uint32_t all = (1U << signals.size()) - 1;

/// Returns those that were blocked before.
std::uint32_t change(int how, std::uint32_t which) {
    if (which == 0) return 0;
    sigset_t set;
    sigset_t old;
    sigemptyset(&set);
    for (std::size_t i = 0; i < signals.size(); ++i) {
        if ((which >> i & 1U) != 0) sigaddset(&set, signals[i]);
    }
    pthread_sigmask(how, &set, &old);
    std::uint32_t before = 0;
    for (std::size_t i = 0; i < signals.size(); ++i)
        before |= static_cast<std::uint32_t>(sigismember(&old, signals[i])) << i;
    return before;
}

/// With no handler, SIGTERM must still end a program whose runtime is frozen.
std::uint32_t those_to_hold() {
    struct sigaction action{};
    sigaction(SIGTERM, nullptr, &action);
    return action.sa_handler == SIG_DFL ? all & ~1U : all;
}

}  // namespace

HeldSignals::HeldSignals(bool held)
    : held_before_(held ? change(SIG_BLOCK, those_to_hold()) : change(SIG_UNBLOCK, all)) {}

HeldSignals::~HeldSignals() {
    change(SIG_BLOCK, held_before_);
    change(SIG_UNBLOCK, all & ~held_before_);
}

}  // namespace vergence::python
