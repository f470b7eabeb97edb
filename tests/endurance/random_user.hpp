#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <random>
#include <span>
#include <string_view>

#include <vergence/keyboard.hpp>
#include <vergence/settings_menu.hpp>
#include <vergence/simulator.hpp>

namespace test {

/// The same numbers from a seed with every standard library, which its distributions do not promise.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1001)) / 1000; }
    glm::vec3 within(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    auto pick(const auto& items) { return items[below(std::size(items))]; }

private:
    std::mt19937 engine_;
};

/// Someone who moves and presses at random, with a headset and a runtime that keep failing.
class RandomUser {
public:
    /// In tracking space.
    struct View {
        std::optional<vergence::Pose> head;
        std::span<const glm::vec3> things;  ///< Worth reaching for.
        vergence::SettingsMenu& menu;
        const vergence::Keyboard& keyboard;
    };

    RandomUser(vergence::Simulator& simulator, Dice& dice) : simulator_(simulator), dice_(dice) {}

    /// Once a frame. Gives what they type.
    vergence::DesktopKeys act(const View& view);

    /// Lets go of everything, with all in working order.
    void rest(float hand_height);

private:
    void move_hand(vergence::Hand hand, const View& view);
    void work_controls(vergence::Role role, bool in_menu);
    void break_or_mend();
    vergence::DesktopKeys type(bool in_menu);

    vergence::Simulator& simulator_;
    Dice& dice_;
    vergence::Pose to_standing_;  ///< From tracking space.
    vergence::PerHand<std::string_view> items_{"min_scale", "min_scale"};
    vergence::PerHand<float> along_{0.5F, 0.5F};
};

}  // namespace test
