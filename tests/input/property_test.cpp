#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>
#include <random>

#include <rapidcheck.h>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "support/expect.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using namespace vergence;
using Kind = InputEvent::Kind;

/// One thing that happens, as a seed for what and how much. RapidCheck shrinks a failure by leaving some out.
using Deeds = std::vector<std::uint16_t>;

template <class Property>
void check(Property property) {
    setenv("RC_PARAMS", "seed=2026 max_success=60 max_size=400", 0);
    EXPECT_TRUE(rc::check(property));
}

/// What the user and the runtime can do. False if the deed is to let a frame pass.
bool act(Simulator& simulator, std::uint16_t deed) {
    std::mt19937 random(deed);
    const auto below = [&](std::size_t count) { return random() % count; };
    const auto share = [&] { return std::clamp(static_cast<float>(below(1401)) / 1000 - 0.2F, 0.0F, 1.0F); };
    const auto place = [&] {
        const glm::vec2 ahead{share(), share()};
        return ahead - glm::vec2{share(), share()};
    };
    const Role role = std::array{Role::left_hand, Role::right_hand, Role::right_hand, Role::camera}.at(below(4));
    const bool mostly = below(4) != 0;
    RawControls controls = simulator.controls(role);

    switch (below(30)) {
    case 0: simulator.set_focus(mostly); return true;
    case 1: simulator.set_connected(role, mostly); return true;
    case 2: simulator.set_running(mostly); return true;
    case 3: simulator.set_worn(mostly); return true;
    case 4: simulator.set_tracked(role, mostly); return true;
    case 5: must(simulator.set_profile(role, profiles()[below(profiles().size())].path)); return true;
    case 6:
        must(simulator.move(mostly ? role : Role::head,
                            {{{place(), share()}, glm::quat(glm::vec3(place(), share()))}, glm::vec3(place(), 1)}));
        return true;
    case 7: simulator.recenter(); return true;
    case 8: controls.inactive = mostly ? 0 : random() & ~dpad_controls; break;
    case 9: controls.touched = random(); break;
    case 10:
    case 11: controls.pressed = random() & (pad_controls | button_controls); break;
    case 12:
    case 13: controls.trigger = share(); break;
    case 14: controls.grip = share(); break;
    case 15: controls.pad = place(); break;
    case 16: controls.pad2 = place(); break;
    case 17: controls.grip_force = mostly ? std::optional(share()) : std::nullopt; break;
    case 18: simulator.set_user_present(mostly); return true;
    case 19: simulator.set_inferred(role, !mostly); return true;
    case 20: must(simulator.set_palm(Hand::right, {{place(), share()}})); return true;
    default: return false;
    }
    must(simulator.set_controls(role, controls));
    return true;
}

/// What the program can do.
void meddle(Input& input, std::uint16_t deed) {
    if (deed % 16 == 0) input.set_enabled(Role::right_hand, deed % 64 != 0);
    if (deed % 16 == 1)
        must(input.bind(static_cast<Alias>(deed / 16 % 6),
                        AliasSource{static_cast<Control>(deed / 96 % control_count)}));
}

/// Holds events to their promise, and polling to the events.
class Ledger {
public:
    void enter(const Frame& frame) {
        for (const InputEvent& event : frame.input_events()) {
            const auto kind = static_cast<int>(event.kind);
            if (event.kind == Kind::axis) RC_ASSERT(open_[Key(event.role, -1, 0)]);
            if (event.kind == Kind::connected || event.kind == Kind::disconnected) {
                flip({event.role, -1, 0}, event.kind == Kind::connected);
            } else if (event.is_of_alias() && event.alias == Alias::pointer_set) {
                RC_ASSERT(event.kind == Kind::on && !event.cancelled);
            } else if (event.is_of_alias()) {
                flip({event.role, -2, static_cast<int>(event.alias)}, event.kind == Kind::on);
            } else if (event.kind < Kind::axis) {
                RC_ASSERT(open_[Key(event.role, -1, 0)] && !(event.cancelled && event.kind <= Kind::click));
                flip({event.role, static_cast<int>(event.control), std::min(kind, 7 - kind)},
                     event.kind <= Kind::click);
            }
        }
        for (const auto& [key, is_open] : open_) {
            const auto [role, control, detail] = key;
            const Controller& polled = frame.controller(role);
            if (control == -2) RC_ASSERT(polled.held(static_cast<Alias>(detail)) == is_open);
            if (control >= 0)
                RC_ASSERT(polled.held(static_cast<Control>(control), static_cast<Stage>(detail)) == is_open);
            RC_ASSERT(std::popcount(polled.mask(Stage::press) & dpad_controls) <= 1);
        }
    }

    bool is_settled() const {
        return std::ranges::none_of(open_, [](const auto& entry) { return entry.second; });
    }
    std::size_t kinds_seen() const { return open_.size(); }

private:
    using Key = std::tuple<Role, int, int>;  ///< A control and its stage; -1 for the connection; -2 and an alias.
    void flip(const Key& key, bool begins) { RC_ASSERT(std::exchange(open_[key], begins) != begins); }

    std::map<Key, bool> open_;
};

TEST(Property, EveryBeginHasExactlyOneEnd) {
    std::size_t most_kinds = 0;
    check([&](const Deeds& deeds) {
        const auto simulator = must(Simulator::create());
        Session session = must(Session::open({.simulator = simulator}));
        Ledger ledger;
        for (const std::uint16_t deed : deeds) {
            meddle(session.input(), deed);
            if (!act(*simulator, deed)) ledger.enter(session.next_frame().value());
        }
        simulator->set_running(false);
        ledger.enter(session.next_frame().value());
        RC_ASSERT(ledger.is_settled());
        most_kinds = std::max(most_kinds, ledger.kinds_seen());
    });
    EXPECT_GT(most_kinds, 30U) << "the deeds hardly reached the controls";
}

struct Seen {
    explicit Seen(const Frame& frame)
        : time(frame.display_time()), input(frame.input_events().begin(), frame.input_events().end()) {
        for (const SessionEvent& event : frame.events())
            session.emplace_back(event.kind, event.device.value_or(Device{}).id);
        for (const Device& device : frame.devices()) {
            if (device.connected) poses.emplace_back(device.motion, device.aim, device.palm, device.tracked);
        }
    }
    bool operator==(const Seen&) const = default;

    Time time;
    std::vector<InputEvent> input;
    std::vector<std::pair<SessionEvent::Kind, DeviceId>> session;
    std::vector<std::tuple<std::optional<Motion>, std::optional<Pose>, std::optional<Pose>, bool>> poses;
};

TEST(Property, AReplayEqualsItsRecording) {
    const TempFolder folder;
    check([&](const Deeds& deeds) {
        const auto simulator = must(Simulator::create());
        Session live = must(Session::open({.simulator = simulator, .space = TrackingSpace::seated}));
        must(live.start_recording(folder / "run.jsonl"));
        std::vector<Seen> seen;
        for (const std::uint16_t deed : deeds) {
            if (!act(*simulator, deed)) seen.emplace_back(live.next_frame().value());
        }
        seen.emplace_back(live.next_frame().value());
        live.stop_recording();

        const auto player = must(Simulator::create({.script = folder / "run.jsonl"}));
        Session replay = must(Session::open({.simulator = player, .space = TrackingSpace::seated}));
        RC_ASSERT(player->last_script_frame().value() == seen.size() - 1);
        for (const Seen& expected : seen) RC_ASSERT(bool{Seen(replay.next_frame().value()) == expected});
    });
}

}  // namespace
}  // namespace test
