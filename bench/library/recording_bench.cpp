// Records a head and two hands that never rest, then checks the recording and plays it. It prints:
//
//   CPU time in all, in ms | peak memory in KiB | CPU time to open it, in ms | to play it | allocations while playing
//
//   recording_bench FRAMES FILE

#include <cmath>
#include <cstdio>
#include <string>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "measure.hpp"
#include "support/allocations.hpp"

namespace {

using namespace vergence;
using bench::must;

/// Gives how many input events there were.
std::size_t record(int frames, const char* file) {
    const auto simulator = must(Simulator::create());
    Session session = must(Session::open({.simulator = simulator}));
    must(session.start_recording(file));
    std::size_t events = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const float wave = std::sin(static_cast<float>(frame) / 15);
        for (const Role role : {Role::head, Role::left_hand, Role::right_hand}) {
            must(simulator->move(role, Pose{{wave, 1.5F, 0.3F * wave}, from_yaw(wave)}));
            if (role != Role::head) must(simulator->set_controls(role, {std::abs(wave), 0, {wave, 0}}));
        }
        events += session.next_frame()->input_events().size();
    }
    return events;
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) return 2;
    const int frames = std::stoi(arguments[1]);
    std::size_t events = record(frames, arguments[2]);

    const double start = bench::process_milliseconds();
    Session session = must(Session::open({.simulator = must(Simulator::create({.script = arguments[2]}))}));
    const double opened = bench::process_milliseconds();
    std::size_t allocations = 0;
    for (int frame = 0; frame < frames; ++frame) {
        if (frame == frames / 2) allocations = test::allocations();
        events -= session.next_frame()->input_events().size();
    }
    allocations = test::allocations() - allocations;
    const double played = bench::process_milliseconds();
    if (events != 0) {
        std::fprintf(stderr, "the recording played differently\n");
        return 1;
    }
    std::printf("%.0f %.0f %.0f %.0f %zu\n", played, 1024 * bench::peak_mebibytes(), opened - start, played - opened,
                allocations);
}
