#include "session/program.hpp"
#include "support/allocations.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;

/// The library's allocations over some frames. The test's own work between its calls is left out.
std::uint64_t allocations_in(int frames, Session& session, Room& room) {
    std::uint64_t total = 0;
    for (int i = 0; i < frames; ++i) {
        room.move(Role::right_hand, {{{0.01F * static_cast<float>(i), 1.2F, -0.4F}}});
        const std::uint64_t before = allocations();
        {
            Frame frame = session.next_frame().value();
            must(session.input().vibrate(Role::left_hand, 5ms));
            must(frame.submit());
        }
        total += allocations() - before;
    }
    return total;
}

TEST_P(Contract, ASteadyFrameAllocatesNothingWithOverlaysHandsAFadeAndARecording) {
    const TempFolder folder;
    open({.draw_hands = true});
    session->set_hand_look({.arms = true});
    must(session->set_hint(Hand::right, Control::trigger, "Fire"));
    Overlay overlay = must(session->add_overlay("panel", {.mouse_input = true}));
    must(overlay.show(card_pixels({64, 32})));
    must(session->transitions().fade_to({0, 0, 0, 0.5F}, 1min));
    must(session->start_recording(folder / "run.jsonl"));
    EXPECT_GT(allocations_in(10, *session, *room), 0U);
    EXPECT_EQ(allocations_in(30, *session, *room), 0U);
}

}  // namespace
}  // namespace test
