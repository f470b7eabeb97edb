// Needs no graphics API, and whichever runtime is there.

#include <cstdio>

#include <vergence/vergence.hpp>

static_assert(VERGENCE_VERSION >= VERGENCE_MAKE_VERSION(0, 2, 0));

int main() {
    auto session = vergence::Session::open({.name = "Poses"});
    if (!session) {
        std::fprintf(stderr, "%s\n", session.error().message.c_str());
        return 1;
    }
    while (const auto frame = session->next_frame()) {
        if (frame->head()) return 0;
        if (frame->index() == 500) break;
    }
    return 1;
}
