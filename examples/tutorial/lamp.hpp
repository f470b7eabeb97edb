#pragma once

#include <vergence/vergence.hpp>

/// Either trigger switches the lamp, and that controller vibrates.
inline void update_lamp(bool& lamp_on, const vergence::Frame& frame, vergence::Input& input) {
    for (const auto hand : {vergence::Role::left_hand, vergence::Role::right_hand}) {
        if (!frame.controller(hand).just_pressed(vergence::Alias::use)) continue;
        lamp_on = !lamp_on;
        input.vibrate(hand, std::chrono::milliseconds(50));
    }
}
