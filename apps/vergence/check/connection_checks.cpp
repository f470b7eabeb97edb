#include <algorithm>
#include <cmath>
#include <random>

#include <fmt/ranges.h>

#include "check/checks.hpp"

namespace check {
namespace {

using namespace std::chrono_literals;
using namespace vergence;
using cli::must;

/// A new folder, removed with all that is in it.
struct Scratch {
    Scratch() {
        const std::filesystem::path temporary = std::filesystem::temp_directory_path();
        std::random_device random;
        while (folder.empty() || !std::filesystem::create_directory(folder))
            folder = temporary / fmt::format("vergence-check-{:x}", random());
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }

    std::filesystem::path folder;
};

}  // namespace

Finding connection(Trial& trial) {
    trial.open(false);
    if (trial.run_until([](Frame& frame) { return frame.focused(); }, 15s)) return passed();
    return failed("no frame had views and focus; put the headset on, and close the system's menu");
}

Finding tracking(Trial& trial) {
    const auto is_tracked = [](Frame& frame) {
        const Device* head = find_device(frame.devices(), Role::head);
        return head != nullptr && head->tracked && head->motion && is_valid(head->motion->pose);
    };
    if (!trial.run_until(is_tracked)) return failed("the head is not tracked");
    const auto& eyes = trial.session().info().eyes;
    if (!eyes || !eyes->left.frustum.is_valid() || !eyes->right.frustum.is_valid())
        return failed("the eyes have no valid frusta");
    const float apart = eyes->right.pose.position.x - eyes->left.pose.position.x;
    if (apart < 0.03F || apart > 0.1F)
        return failed(fmt::format("the right eye is {:.0f} mm to the right of the left one", 1000 * apart));
    return passed(trial.session().floor_height() ? "the floor is known" : "the floor is not known");
}

Finding frames(Trial& trial) {
    constexpr int count = 30;
    const Timing before = trial.session().timing();
    Duration shown{};
    std::string fault;
    trial.run(count, [&](Frame& frame) {
        shown += frame.delta();
        const Seconds ahead = frame.display_time() - trial.session().now();
        if (frame.delta() <= Duration{}) fault = "the display time did not rise";
        if (std::chrono::abs(ahead) > 5s) fault = fmt::format("a display time is {:.0f} s from now", ahead.count());
    });
    const Timing after = trial.session().timing();
    if (after.cpu.frames < before.cpu.frames + count) fault = "not every frame was timed";
    if (!fault.empty()) return failed(fault);
    return passed(fmt::format("{:.0f} a second, {} refreshes missed", count / Seconds(shown).count(),
                              after.missed - before.missed));
}

Finding refresh_views(Trial& trial) {
    Finding finding = passed();
    trial.run(3, [&](Frame& frame) {
        const Pose before = frame.views()[0].pose;
        must(frame.refresh_views());
        const Pose after = frame.views()[0].pose;
        if (!is_valid(after) || glm::distance(before.position, after.position) > 0.25F)
            finding = failed("the later pose is nowhere near the frame's own");
    });
    return finding;
}

Finding recording(Trial& trial) {
    constexpr int count = 5;
    const Scratch scratch;
    const std::filesystem::path file = scratch.folder / "recording.jsonl";
    must(trial.session().start_recording(file));
    trial.run(count, [](Frame&) {});
    must(trial.session().stop_recording());
    const auto last_frame = must(Simulator::create({.script = file}))->last_script_frame();
    return last_frame.value_or(0) + 1 >= count ? passed() : failed("frames are missing when it is read back");
}

Finding presence(Trial& trial) {
    if (!trial.capabilities().user_presence) return not_offered();
    std::optional<bool> is_worn;
    if (!trial.run_until([&](Frame& frame) { return (is_worn = frame.user_present()).has_value(); }, 2s))
        return failed("the runtime never says whether the headset is worn");
    return passed(*is_worn ? "it is worn" : "it is not worn");
}

Finding refresh_rates(Trial& trial) {
    if (!trial.capabilities().refresh_rate_choice) return not_offered();
    Session& session = trial.session();
    const std::vector<float> rates = session.info().refresh_rates;
    if (rates.empty()) return failed("the runtime lists no rate");
    const auto runs_at = [&](float rate) { return std::abs(session.info().refresh_hz.value_or(0) - rate) < 0.5F; };
    const auto change_to = [&](float rate) {
        must(session.request_refresh_rate(rate));
        return trial.run_until([&](Frame&) { return runs_at(rate); }, 3s);
    };
    const auto first = std::ranges::find_if(rates, runs_at);
    const std::string listed = fmt::format("{:.4g} Hz", fmt::join(rates, ", "));
    if (first == rates.end()) return failed("it runs at none of " + listed);
    if (rates.size() == 1) return skipped("it has only " + listed);
    const float other = first == rates.begin() ? rates.back() : rates.front();
    const bool has_changed = change_to(other);
    if (!change_to(*first)) return failed(fmt::format("it did not go back to {:.4g} Hz", *first));
    return passed(has_changed ? listed : listed + "; the runtime kept its own");
}

}  // namespace check
