// A program that keeps all it has of VR in globals, and returns from main with a frame open.

#include <cstdio>
#include <optional>
#include <string_view>

#include "session/program.hpp"

namespace {

std::optional<test::Gpu> gpu;
std::optional<vergence::Session> session;
std::optional<vergence::Overlay> overlay;
std::optional<vergence::Frame> frame;

}  // namespace

// After main the driver may not be called, so what it holds is left to the system. All else is checked for leaks.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:libvulkan_lvp.so"; }

int main(int argc, char** argv) try {
    if (argc != 3) return 2;
    const auto room = test::monado_room();
    gpu.emplace(*room, std::string_view(argv[1]) == "opengl" ? test::Api::glx : test::Api::vulkan);
    session = test::must(vergence::Session::open({.graphics = gpu->graphics()}));
    test::must(session->start_recording(argv[2]));
    overlay = test::must(session->add_overlay("card"));
    test::must(overlay->show(test::card_pixels({8, 8})));
    for (int drawn = 0; drawn < 3; drawn += frame->views().empty() ? 0 : 1) {
        if (frame) test::must(frame->submit());
        frame = session->next_frame();
    }
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
