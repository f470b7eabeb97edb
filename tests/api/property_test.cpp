#include <cstdlib>

#include <gmock/gmock.h>

#include <vergence/opengl.hpp>

#include "api/random_program.hpp"
#include "session/opengl_context.hpp"

// A crash, a hang or a leak fails these by itself. VERGENCE_SEEDS=N tries N seeds.
namespace test {
namespace {

using Counts = std::map<std::string, int>;

Counts run_programs(
    std::uint32_t seeds, int calls, const SessionOptions& options,
    const std::function<void(const Frame&)>& draw = [](const Frame&) {}) {
    if (const char* wanted = std::getenv("VERGENCE_SEEDS")) seeds = std::stoul(wanted);
    Counts counts;
    for (std::uint32_t seed = 1; seed <= seeds; ++seed) {
        SCOPED_TRACE(seed);
        RandomProgram program(seed, options, draw);
        program.run(calls);
        for (const auto& [kind, count] : program.counts()) counts[kind] += count;
    }
    return counts;
}

void expect_all_of(const Counts& counts, std::initializer_list<const char*> kinds) {
    for (const char* kind : kinds) EXPECT_THAT(counts, testing::Contains(testing::Key(kind)));
}

void expect_every_callback(const Counts& counts) {
    expect_all_of(counts, {"event", "poses", "input", "query", "log", "mouse", "transition", "blocking", "step",
                           "warm_up", "swap", "widgets", "views", "caught", "closed in a callback"});
}

TEST(ApiProperty, HoldsWithoutGraphics) {
    expect_all_of(run_programs(30, 1000, {.simulator = small_simulator()}),
                  {"event", "poses", "input", "query", "log", "caught", "closed in a callback"});
}

TEST(ApiProperty, HoldsWithVulkan) {
    const vulkan::Device device = simulator_device();
    const auto painter = vulkan_painter(device);
    const auto draw = [&](const Frame& frame) {
        for (const View& view : frame.views()) painter->paint(view.target, card());
    };
    expect_every_callback(run_programs(3, 1500, {.graphics = device.graphics(), .simulator = small_simulator()}, draw));
}

TEST(ApiProperty, HoldsWithOpenGl) {
    const auto context = GlContext::create(Api::egl);
    expect_every_callback(
        run_programs(3, 1500, {.graphics = current_opengl_context(), .simulator = small_simulator()}));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST(ApiProperty, HoldsOnMonado) {
    const Program program(monado_room());
    expect_all_of(run_programs(1, 600, {.graphics = program.device.graphics()}),
                  {"on_connect", "on_disconnect", "openxr_event", "poses", "views", "closed in a callback"});
}

}  // namespace
}  // namespace test
