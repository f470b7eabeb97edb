// A frame that reads both hands and both views, as reading_bench.py does. It prints the frame thread's median CPU time
// in µs.

#include <algorithm>
#include <cstdio>
#include <vector>

#include <vergence/session.hpp>
#include <vergence/vulkan.hpp>

#include "measure.hpp"

int main() {
    using namespace vergence;
    Session session = bench::must(Session::open({.graphics = bench::must(vulkan::Device::create()).graphics()}));
    std::vector<double> times;
    [[maybe_unused]] volatile float sum = 0;
    for (double last = 0; times.size() < 400;) {
        Frame frame = *session.next_frame();
        for (const Hand hand : both_hands) {
            const auto motion = frame.motion(role_of(hand));
            if (motion)
                sum = motion->pose.position.x + motion->pose.orientation.x + frame.controller(role_of(hand)).trigger();
        }
        for (const View& view : frame.views())
            sum = view.view_matrix[0].x + view.projection[0].x + static_cast<float>(view.target.framebuffer);
        bench::must(frame.submit());
        const double now = bench::thread_milliseconds();
        times.push_back(now - std::exchange(last, now));
    }
    std::sort(times.begin() + 100, times.end());
    std::printf("%.1f\n", 1000 * times[250]);
}
