#pragma once

#include <optional>

#include <vergence/sides.hpp>

namespace vergence {

enum class Turning { snap, smooth };

/// Teleporting works with all three. The last two also walk, with the stick of the hand that is not dominant.
enum class Moving {
    teleport,
    by_head,  ///< Forward is where the user looks.
    by_hand,  ///< Forward is where that hand points.
};

/// How the user gets about.
struct Comfort {
    Turning turning = Turning::snap;
    Moving moving = Moving::teleport;
    bool vignette = false;  ///< Darkens the edge of the view during smooth motion.
    Hand dominant_hand = Hand::right;

    bool operator==(const Comfort&) const = default;
};

/// What the user has chosen in place of the program's `Comfort`.
struct ComfortChoices {
    std::optional<Turning> turning{};
    std::optional<Moving> moving{};
    std::optional<bool> vignette{};
    std::optional<Hand> dominant_hand{};

    Comfort over(const Comfort& programs) const {
        return {turning.value_or(programs.turning), moving.value_or(programs.moving),
                vignette.value_or(programs.vignette), dominant_hand.value_or(programs.dominant_hand)};
    }

    bool operator==(const ComfortChoices&) const = default;
};

}  // namespace vergence
