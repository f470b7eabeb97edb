#include <algorithm>
#include <atomic>
#include <cmath>

#include <fmt/core.h>

#include "check/checks.hpp"

namespace check {
namespace {

using namespace std::chrono_literals;
using namespace vergence;
using cli::must;

/// Enough for every image of a swapchain to have had its turn.
constexpr int swapchain_frames = 3;

Finding expect(const Readback& seen, Eye eye, glm::vec2 uv, Color expected) {
    const Color found = seen.at(eye, uv);
    if (glm::distance(found, expected) <= 5.0F) return passed();
    return failed(fmt::format("the {} eye has the colour {}, {}, {} in place of {}, {}, {}", name(eye), found.r,
                              found.g, found.b, expected.r, expected.g, expected.b));
}

Finding expect_in_the_middle(Trial& trial, Color color) {
    const Readback seen = trial.read_back();
    const Finding left = expect(seen, Eye::left, {0.5F, 0.5F}, color);
    return left.verdict == Verdict::passed ? expect(seen, Eye::right, {0.5F, 0.5F}, color) : left;
}

Finding expect_sky_and_ground(Trial& trial) {
    const Readback seen = trial.read_back();
    for (const Eye eye : both_eyes) {
        for (const Finding& finding :
             {expect(seen, eye, {0.5F, 0.1F}, sky(eye)), expect(seen, eye, {0.5F, 0.9F}, ground(eye))}) {
            if (finding.verdict != Verdict::passed) return finding;
        }
    }
    return passed();
}

}  // namespace

Finding target(Trial& trial, const StereoOptions& options) {
    must(trial.session().scene().set_options(options));
    RenderTarget got;
    trial.run(swapchain_frames, [&](Frame& frame) { got = frame.views()[0].target; });
    if (trial.session().scene().options() != options) return failed("it was refused; see the messages");
    if (options.layout == TargetLayout::array && got.color.layers != 2) return failed("it is no array");
    if (options.samples > 1 && !got.msaa_color) return failed("it has one sample");
    if (options.depth != DepthTarget::none && !got.depth && !got.msaa_depth) return failed("it has no depth");
    const Finding finding = expect_sky_and_ground(trial);
    return finding.verdict == Verdict::passed ? passed(fmt::format("{}x{}", got.size.width, got.size.height)) : finding;
}

Finding depth(Trial& trial) {
    return trial.capabilities().depth_submission ? target(trial, {.depth = DepthTarget::submitted}) : not_offered();
}

Finding mask(Trial& trial) {
    if (!trial.capabilities().hidden_area) return not_offered();
    std::shared_ptr<const PerEye<HiddenArea>> masks;
    trial.run(1, [&](Frame& frame) { masks = frame.stereo()->hidden_area; });
    float most = 0.0F;
    for (const Eye eye : both_eyes) {
        const std::vector<glm::vec2> corners = (*masks)[eye].target();
        float share = 0.0F;
        for (std::size_t first = 0; first + 2 < corners.size(); first += 3) {
            const auto inside = [&](std::size_t corner) { return glm::clamp(corners[first + corner], 0.0F, 1.0F); };
            const glm::vec2 one = inside(1) - inside(0);
            const glm::vec2 other = inside(2) - inside(0);
            share += std::abs(one.x * other.y - one.y * other.x) / 2;
        }
        if (!std::isfinite(share) || share > 0.5F)
            return failed(fmt::format("it hides {:.0f}% of the {} eye's picture", 100 * share, name(eye)));
        most = std::max(most, share);
    }
    return passed(fmt::format("it hides {:.0f}%", 100 * most));
}

Finding overlay(Trial& trial, bool curved) {
    if (curved && !trial.capabilities().curved_layers) return not_offered();
    constexpr Color color(110, 80, 50);
    Overlay panel = must(trial.session().add_overlay("check", {.anchor = Anchor::head, .width = 2, .curved = curved}));

    // Some runtimes keep the size that an overlay first had.
    for (const std::uint32_t side : {16U, 64U}) {
        must(panel.show(filled({side, side}, color)));
        trial.run(2, [](Frame&) {});
    }
    const std::optional<PanelShape> shape = panel.shape();
    if (!shape || panel.left_out()) return failed("it was left out of the frame");
    if ((shape->radius > 0.0F) != curved) return failed(curved ? "it is flat" : "it is curved");
    return expect_in_the_middle(trial, color);
}

Finding fade(Trial& trial) {
    constexpr Color color(40, 30, 60);
    must(trial.session().transitions().fade_to(to_linear(color), 100ms));
    trial.run_until([](Frame&) { return false; }, 200ms);
    Finding covered = expect_in_the_middle(trial, color);
    if (covered.verdict != Verdict::passed) return covered;
    must(trial.session().transitions().fade_to(glm::vec4(0.0F), {}));
    trial.run(1, [](Frame&) {});
    return expect_sky_and_ground(trial);
}

Finding transition(Trial& trial) {
    const auto steps_done = std::make_shared<std::atomic<int>>(0);  // A load that hangs outlives this call.
    must(trial.session().transitions().start(
        {.work = [=](const ReportProgress&) { return ++*steps_done, Result<>(); }, .swap = [=] { ++*steps_done; }},
        {.times = {200ms, 100ms, 100ms, 200ms, 100ms}, .backdrop = {.grid = true}, .caption = "Checking"}));
    std::vector<TransitionEvent> events;
    const auto has_finished = [&](Frame& frame) {
        events.insert(events.end(), frame.transition_events().begin(), frame.transition_events().end());
        return !events.empty() && events.back().kind == TransitionEvent::Kind::finished;
    };
    if (!trial.run_any_until(has_finished, 10s)) {
        trial.session().transitions().cancel();
        return failed("it did not finish");
    }
    if (events.back().error) return failed(events.back().error->message);
    if (events.size() != 4 || *steps_done != 2) return failed("it left out a step");
    return expect_sky_and_ground(trial);
}

Finding passthrough(Trial& trial) {
    if (!trial.capabilities().passthrough) return not_offered();
    must(trial.session().set_passthrough(true));
    trial.run(swapchain_frames, [](Frame&) {});
    return trial.session().passthrough() ? passed() : failed("it did not stay on");
}

}  // namespace check
