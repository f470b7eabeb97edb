#include <algorithm>
#include <deque>
#include <limits>
#include <random>
#include <thread>

#include <vergence/simulator.hpp>

#include "session/program.hpp"
#include "support/allocations.hpp"
#include "support/files.hpp"
#include "timing/frame_stats.hpp"

namespace test {
namespace {

using namespace vergence;
using namespace vergence::detail;
using namespace std::chrono_literals;

constexpr int hertz = 90;
constexpr Seconds period{1.0F / hertz};

/// A pretend GPU, whose reports come `GetParam()` frames late.
class Adaptation : public testing::TestWithParam<std::size_t> {
public:
    /// In refresh periods, for a share of the pixels.
    using Cost = std::function<float(float pixels)>;

    struct Run {
        int drops = 0;
        int climbs = 0;
        int over_budget = 0;  ///< Frames.
    };

    Adaptation() { must(frame_stats.set_adaptive({.enabled = true})); }

    Run run(int frames, const Cost& cost) {
        Run seen;
        for (int i = 0; i < frames; ++i, ++index_) {
            const float before = std::exchange(scale, frame_stats.begin(index_));
            seen.drops += scale < before ? 1 : 0;
            seen.climbs += scale > before ? 1 : 0;
            EXPECT_LT(scale, before + 0.03F);
            frame_stats.end();

            const float load = cost(scale * scale);
            seen.over_budget += load > 1.0F ? 1 : 0;
            pending_.push_back(load * period);
            if (pending_.size() <= GetParam()) continue;
            must(frame_stats.report_gpu_time(index_ - GetParam(), pending_.front()));
            pending_.pop_front();
        }
        return seen;
    }

    static Cost costing(float whole) {
        return [whole](float pixels) { return whole * pixels; };
    }

    FrameStats frame_stats;
    float scale = 1.0F;
    int delay = static_cast<int>(GetParam());

private:
    std::uint64_t index_ = 0;
    std::deque<Seconds> pending_;
};

INSTANTIATE_TEST_SUITE_P(Late, Adaptation, testing::Values(0, 8));

TEST_P(Adaptation, DropsOnceAndAtOnceThenClimbsSlowly) {
    EXPECT_EQ(run(hertz, costing(0.85F)).drops, 0);
    const Run heavy = run(10 * hertz, costing(1.6F));
    EXPECT_EQ(heavy.over_budget, delay + 2);
    EXPECT_EQ(heavy.drops, 1);
    EXPECT_EQ(heavy.climbs, 0);
    EXPECT_FLOAT_EQ(scale, 0.7F);

    EXPECT_EQ(run(hertz, costing(0.3F)).climbs, 0);
    run(2 * hertz, costing(0.3F));
    EXPECT_TRUE(scale > 0.7F && scale < 0.9F) << scale;
    run(3 * hertz, costing(0.3F));
    EXPECT_EQ(scale, 1.0F);
}

TEST_P(Adaptation, SettlesUnderNoiseSpikesAndWorkThatDoesNotShrink) {
    std::mt19937 random(1);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (int round = 0; round < 12; ++round) {
        const float fixed = between(0.0F, 0.4F);
        const float whole = between(0.5F, 1.4F);
        const Cost noisy = [&, frame = 0](float pixels) mutable {
            return ++frame % 50 == 0 ? 5.0F : (fixed + whole * pixels) * between(0.92F, 1.08F);
        };
        run(20 * hertz, noisy);
        const Run settled = run(20 * hertz, noisy);
        SCOPED_TRACE(testing::Message() << fixed << " + " << whole << " at " << scale);
        EXPECT_LE(settled.drops + settled.climbs, 1);
        EXPECT_EQ(settled.over_budget, 20 * hertz / 50) << "the spikes alone";
        EXPECT_TRUE(scale == 1.0F || fixed + whole * scale * scale > 0.65F) << "it wastes the GPU";
    }
}

TEST_P(Adaptation, TriesACliffEverMoreRarely) {
    const Cost cliff = [](float pixels) { return pixels > 0.6F ? 1.3F : 0.4F; };
    EXPECT_GE(run(60 * hertz, cliff).drops, 3);
    EXPECT_LE(run(120 * hertz, cliff).drops, 4);
}

TEST_P(Adaptation, DoesNotFollowALoadThatComesAndGoes) {
    const Cost swinging = [frame = 0](float pixels) mutable {
        return (++frame / hertz % 2 == 0 ? 1.5F : 0.3F) * pixels;
    };
    const Run seen = run(30 * hertz, swinging);
    EXPECT_EQ(seen.drops + seen.climbs, 1);
}

TEST_P(Adaptation, StaysWithinItsLimitsAndLetsGoWhenSwitchedOff) {
    must(frame_stats.set_adaptive({.enabled = true, .min_scale = 0.61F, .max_scale = 0.83F}));
    run(hertz, costing(1000));
    EXPECT_EQ(scale, 0.61F);
    run(10 * hertz, costing(0));
    EXPECT_EQ(scale, 0.83F);

    must(frame_stats.set_adaptive({}));
    scale = 1.0F;
    EXPECT_EQ(run(hertz, costing(1000)).drops, 0);
}

/// A session with no graphics that plays `script`.
Session play(const TempFolder& folder, const std::string& script) {
    return must(Session::open({.simulator = must(Simulator::create({.script = folder.write("script", script)}))}));
}

TEST(FrameTimes, BadReportsAndOptionsAreRefusedAndChangeNothing) {
    const TempFolder folder;
    Session session = play(folder, "{\"frame\": 0}\n");
    EXPECT_TRUE(fails_with(session.report_gpu_time(0, 1ms), ErrorCode::invalid_argument, "not begun"));
    must(session.set_adaptive_resolution({.enabled = true}));
    using Limits = std::numeric_limits<float>;
    for (const float bad : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), -0.001F, 1e9F}) {
        const std::uint64_t index = session.next_frame()->index();
        EXPECT_TRUE(fails_with(session.report_gpu_time(index, Seconds(bad)), ErrorCode::invalid_argument, "GPU time"));
        for (const auto member :
             {&AdaptiveResolution::min_scale, &AdaptiveResolution::max_scale, &AdaptiveResolution::gpu_share}) {
            AdaptiveResolution options;
            options.*member = bad;
            EXPECT_TRUE(fails_with(session.set_adaptive_resolution(options), ErrorCode::invalid_argument));
        }
    }
    EXPECT_EQ(session.adaptive_resolution(), AdaptiveResolution{.enabled = true});
    must(session.report_gpu_time(4, 2ms));
    EXPECT_TRUE(fails_with(session.report_gpu_time(4, 3ms), ErrorCode::call_order, "already"));
    session.next_frame();
    const Timing timing = session.timing();
    EXPECT_EQ(timing.gpu.frames, 1U);
    EXPECT_EQ(timing.recent().back().viewport_scale, 1.0F);
}

TEST(FrameTimes, KeepTheLastFramesAndSumUpAll) {
    const TempFolder folder;
    Session session = play(folder, "{\"frame\": 0}\n");
    {
        const auto slow = session.next_frame();
        std::this_thread::sleep_for(20ms);
        must(session.report_gpu_time(0, 9ms));
        EXPECT_EQ(session.timing().count, 0U) << "it is still open";
    }
    for (int i = 1; i < 300; ++i) session.next_frame();
    std::jthread([&] { must(session.report_gpu_time(297, 3ms)); }).join();
    must(session.report_gpu_time(1, 50ms));  // Too late to be kept.

    const auto open = session.next_frame();
    const Timing timing = session.timing();
    ASSERT_EQ(timing.recent().size(), Timing::capacity);
    std::uint64_t index = 300 - Timing::capacity;
    for (const FrameTiming& frame : timing.recent()) {
        EXPECT_EQ(frame.index, index++);
        EXPECT_EQ(frame.gpu, frame.index == 297 ? std::optional<Seconds>(3ms) : std::nullopt);
        EXPECT_GT(frame.cpu, 0s);
    }
    EXPECT_EQ(timing.cpu.frames, 300U);
    EXPECT_GE(timing.cpu.worst, 20ms);
    EXPECT_FLOAT_EQ(timing.gpu.mean.count(), 0.006F);
    EXPECT_FLOAT_EQ(timing.gpu.worst.count(), 0.009F);
}

TEST(FrameTimes, CountRefreshesThatWereMissedButNoPause) {
    Program program(simulated_room());
    const TempFolder folder;
    const auto script = folder.write("script", R"({"version": 1, "refresh_hz": 100}
        {"frame": 2, "time": 0.04}
        {"frame": 3, "time": 0.0505}
        {"frame": 4, "worn": false}
        {"frame": 5, "worn": true, "time": 9}
        {"frame": 6, "time": 9.014}
        {"frame": 7, "time": 9.028}
    )");
    const auto simulator = must(Simulator::create({.eye_size = Extent{16, 16}, .script = script}));
    program.session = must(Session::open({.graphics = program.device.graphics(), .simulator = simulator}));
    program.step(8);
    const Timing timing = program.session->timing();
    std::vector<std::uint32_t> missed;
    for (const FrameTiming& frame : timing.recent()) missed.push_back(frame.missed);
    EXPECT_EQ(missed, (std::vector<std::uint32_t>{0, 0, 2, 0, 0, 0, 0, 1}));
    EXPECT_EQ(timing.missed, 3U);
    EXPECT_FLOAT_EQ(timing.recent().back().period.count(), 0.01F);
}

/// Paints a square that is fixed in the view, off centre, so that any shift or stretch of the picture moves it.
class Viewport : public Contract {
public:
    Viewport() {
        picture = [](const View& view) {
            const TextureBounds square{view.frustum.to_uv({0.2F, -0.2F}), view.frustum.to_uv({0.5F, -0.5F})};
            return std::vector<Painter::Patch>{{{}, mid_grey}, {square, {1, 0, 0, 1}}};
        };
    }

    /// Overloads the GPU until the viewport is as small as it may be.
    Stereo shrink_to(float scale) {
        must(session->set_adaptive_resolution({.enabled = true, .min_scale = scale}));
        Stereo last;
        run_until([&, frames = 0](const Frame& frame) mutable {
            must(session->report_gpu_time(frame.index(), 1s));
            last = *frame.stereo();
            return ++frames == 3;
        });
        return last;
    }

    static testing::AssertionResult in_place(const Pixels& seen, const Pixels& whole) {
        const auto is_red = [](Color color) { return color.r > 200 && color.g < 90; };
        for (const Eye eye : both_eyes) {
            const glm::vec2 middle = centroid_of(eye_of(seen, eye), is_red).value_or(glm::vec2(0.0F));
            auto result = close_to(middle, centroid_of(eye_of(whole, eye), is_red).value(), 1.5F);
            if (!result) return result;
        }
        const float difference = mean_difference(seen, whole);
        return testing::AssertionResult(difference < 0.6F) << "they differ by " << difference;
    }
};

INSTANTIATE_TEST_SUITE_P(Simulator, Viewport, testing::Values(simulated_room));
INSTANTIATE_TEST_SUITE_P(Monado, Viewport, testing::Values(monado_room));
INSTANTIATE_TEST_SUITE_P(MonadoGlx, Viewport, testing::Values(Pairing{monado_room, Api::glx}));

TEST_P(Viewport, ShrinksInTheSameImagesAndThePictureStaysInPlace) {
    open();
    const StereoOptions symmetric{.framing = {FrustumMode::symmetric}, .layout = TargetLayout::array};
    for (const auto& [options, scale] :
         {std::pair{StereoOptions{.depth = DepthTarget::submitted}, 0.77F}, {symmetric, 0.5F}}) {
        must(session->scene().set_options(options));
        const Stereo whole = shrink_to(1.0F);
        Pixels before;
        ASSERT_TRUE(shows([&](const Pixels& seen) {
            const bool at_rest = std::exchange(before, seen).rgba == seen.rgba;
            return testing::AssertionResult(at_rest);
        }));

        const Stereo shrunk = shrink_to(scale);
        const RenderTarget& target = shrunk.views[1].target;
        EXPECT_EQ(target.size, whole.views[1].target.viewport);
        EXPECT_NEAR(target.viewport.width, scale * static_cast<float>(target.size.width), 0.51);
        EXPECT_NEAR(target.viewport.height, scale * static_cast<float>(target.size.height), 0.51);
        EXPECT_EQ(shrunk.target_generation, whole.target_generation);
        EXPECT_EQ(shrunk.hidden_area, whole.hidden_area);
        // Its softer edges tell that the picture is the new one.
        EXPECT_TRUE(shows([&](const Pixels& seen) {
            return seen.rgba == before.rgba ? testing::AssertionFailure() << "nothing changed" : in_place(seen, before);
        })) << scale;
    }
}

TEST(Adapting, AllocatesNothing) {
    Program program(simulated_room());
    program.open();
    Session& session = *program.session;
    must(session.set_adaptive_resolution({.enabled = true}));
    program.step(3);
    const std::uint64_t before = allocations();
    for (int i = 0; i < 10; ++i) {
        Frame frame = session.next_frame().value();
        must(session.report_gpu_time(frame.index(), 30ms));
        must(frame.submit());
    }
    const Timing timing = session.timing();
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(timing.recent().back().viewport_scale, 0.5F);
}

}  // namespace
}  // namespace test
