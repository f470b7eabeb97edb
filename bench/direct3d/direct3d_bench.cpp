// Prints the microseconds, by the clock, of a frame in which nothing is drawn: on the simulator, with Vulkan,
// Direct3D 11 and Direct3D 12.

#include <chrono>
#include <cstdio>

#include "session/program.hpp"

int main() {
    using namespace test;
    constexpr int frames = 2000;
    for (const Api api : {Api::vulkan, Api::d3d11, Api::d3d12}) {
        Program program(simulated_room(), api);
        program.open();
        const auto start = std::chrono::steady_clock::now();
        for (int frame = 0; frame < frames; ++frame) must(program.session->next_frame()->submit());
        std::printf(
            "%.1f ",
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / frames);
    }
}
