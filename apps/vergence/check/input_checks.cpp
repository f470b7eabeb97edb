#include <algorithm>
#include <atomic>
#include <thread>

#include <fmt/core.h>

#include <vergence/profile.hpp>

#include "check/checks.hpp"

namespace check {
namespace {

using namespace std::chrono_literals;
using namespace vergence;
using cli::must;

constexpr const char* no_controller = "no controller is on and in sight";

bool is_fraction(float value) { return value >= 0.0F && value <= 1.0F; }

/// Null unless a controller with a pose is in that hand.
const Device* held_by(const Frame& frame, Hand hand) {
    const Device* device = find_device(frame.devices(), role_of(hand));
    const bool is_held = device != nullptr && device->motion && device->profile != nullptr &&
                         device->profile->kind == ProfileKind::controller;
    return is_held ? device : nullptr;
}

/// Waits a moment for a hand that `look` has something to say of. A failure of either hand wins.
Finding each_hand(Trial& trial, const char* if_neither,
                  const std::function<std::optional<Finding>(const Frame&, Hand)>& look) {
    std::optional<Finding> both;
    const auto look_at_both = [&](Frame& frame) {
        for (const Hand hand : both_hands) {
            const std::optional<Finding> one = look(frame, hand);
            if (!one) continue;
            const std::string said = fmt::format("{}{}{}", name(hand), one->detail.empty() ? "" : " ", one->detail);
            both = Finding{both && both->verdict == Verdict::failed ? Verdict::failed : one->verdict,
                           both ? both->detail + "; " + said : said};
        }
        return both.has_value();
    };
    trial.run_until(look_at_both, 500ms);
    return both.value_or(skipped(if_neither));
}

}  // namespace

Finding controllers(Trial& trial) {
    return each_hand(trial, no_controller, [](const Frame& frame, Hand hand) -> std::optional<Finding> {
        const Device* device = held_by(frame, hand);
        if (device == nullptr) return std::nullopt;
        const Controller& controls = frame.controller(role_of(hand));
        if (!controls.connected()) return failed("has no controls");
        if (!is_valid(device->motion->pose) || !device->aim) return failed("lacks a grip or an aim pose");
        if (glm::distance(device->aim->position, device->motion->pose.position) > 0.3F)
            return failed("aims from somewhere else than it is held");
        return passed(std::string(device->profile->path));
    });
}

Finding haptics(Trial& trial) {
    return each_hand(trial, "no controller with a motor is on", [&](const Frame& frame, Hand hand) {
        const Device* device = held_by(frame, hand);
        if (device == nullptr || !device->profile->layouts[hand].haptics) return std::optional<Finding>();
        must(trial.session().input().vibrate(role_of(hand), 30ms, 0.3F));
        return std::optional(passed("sent"));
    });
}

Finding joints(Trial& trial) {
    return each_hand(trial, "no fingers are tracked", [](const Frame& frame, Hand hand) -> std::optional<Finding> {
        const HandJoints* found = frame.joints(hand);
        if (found == nullptr) return std::nullopt;
        const auto is_on_the_hand = [&](const Joint& joint) {
            return is_valid(joint.pose) && glm::distance(joint.pose.position, found->wrist().pose.position) < 0.35F;
        };
        if (!std::ranges::all_of(found->joints, is_on_the_hand)) return failed("has a joint far from its wrist");
        if (found->source == JointSource::unknown) return passed();
        return passed(found->source == JointSource::measured ? "measured" : "inferred");
    });
}

Finding sampling(Trial& trial) {
    const Session& session = trial.session();
    std::atomic<int> taken = 0;
    std::atomic<int> valid = 0;
    constexpr int wanted = 100;
    {
        const std::jthread sampler([&] {
            for (; taken < wanted; ++taken) {
                const Sample sample = session.sample(Role::head, session.now());
                if (sample.motion && is_valid(sample.motion->pose)) ++valid;
                std::this_thread::sleep_for(1ms);
            }
        });
        while (taken < wanted) trial.run(1, [](Frame&) {});
    }
    const std::string detail = fmt::format("{} of {} samples had the head's pose", valid.load(), wanted);
    return valid > wanted / 2 ? passed(detail) : failed(detail);
}

Finding palm(Trial& trial) {
    if (!trial.capabilities().palm_pose) return not_offered();
    return each_hand(trial, "no controller tells of a palm", [](const Frame& frame, Hand hand) {
        const Device* device = held_by(frame, hand);
        if (device == nullptr || !device->palm) return std::optional<Finding>();
        const bool is_near = glm::distance(device->palm->position, device->motion->pose.position) < 0.2F;
        return std::optional(is_near && is_valid(*device->palm) ? passed() : failed("is far from the grip"));
    });
}

Finding grip_force(Trial& trial) {
    if (!trial.capabilities().grip_force) return not_offered();
    const bool is_simulated = trial.session().simulator() != nullptr;  // It has a force only where a script gives one.
    return each_hand(trial, "no controller senses it", [&](const Frame& frame, Hand hand) -> std::optional<Finding> {
        const Device* device = held_by(frame, hand);
        if (device == nullptr || !frame.focused() || !device->profile->layouts[hand].grip_force) return std::nullopt;
        const std::optional<float> force = frame.controller(role_of(hand)).grip_force();
        if (!force && is_simulated) return std::nullopt;
        return force && is_fraction(*force) ? passed() : failed("tells no force from 0 to 1");
    });
}

Finding eye_gaze(Trial& trial) {
    trial.open(true);
    if (!trial.run_until([](Frame& frame) { return frame.focused(); })) return failed("the session got no focus");
    Finding finding = skipped("the eyes are not tracked; the headset may need your permission, or calibrating");
    const auto look = [&](Frame& frame) {
        const std::optional<Ray> eyes = frame.eye_gaze();
        const std::optional<Ray> head = frame.gaze();
        if (!eyes || !head) return false;
        const bool is_ahead =
            glm::dot(eyes->direction, head->direction) > 0.0F && glm::distance(eyes->origin, head->origin) < 0.3F;
        finding = is_ahead ? passed() : failed("it does not lead forward from the head");
        return true;
    };
    trial.run_until(look, 2s);
    return finding;
}

}  // namespace check
