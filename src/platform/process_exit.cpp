#include "platform/process_exit.hpp"

#include <atomic>
#include <cstdlib>

namespace vergence::detail {
namespace {

struct Abandoned {
    const void* object;
    const Abandoned* next;
};

std::atomic<bool> exiting{false};
std::atomic<const Abandoned*> abandoned{nullptr};

}  // namespace

// Each time, since handlers and static destructors run in the reverse of the order in which they were added.
void watch_for_exit() {
    std::atexit([] { exiting = true; });
}

bool is_exiting() { return exiting; }

void abandon(const void* object) {
    auto* const entry = new Abandoned{object, nullptr};
    entry->next = abandoned.exchange(entry);
}

}  // namespace vergence::detail
