#pragma once

#include <vergence/scene_layer.hpp>

#include "check/trial.hpp"
#include "check/wearer.hpp"

/// Each tries one feature. One that throws a `cli::Failure` has failed.
namespace check {

// connection_checks.cpp
Finding connection(Trial& trial);
Finding tracking(Trial& trial);
Finding frames(Trial& trial);
Finding refresh_views(Trial& trial);
Finding recording(Trial& trial);
Finding presence(Trial& trial);
Finding refresh_rates(Trial& trial);

// picture_checks.cpp
Finding target(Trial& trial, const vergence::StereoOptions& options);
Finding depth(Trial& trial);
Finding mask(Trial& trial);
Finding overlay(Trial& trial, bool curved);
Finding fade(Trial& trial);
Finding transition(Trial& trial);
Finding passthrough(Trial& trial);

// input_checks.cpp
Finding controllers(Trial& trial);
Finding haptics(Trial& trial);
Finding joints(Trial& trial);
Finding sampling(Trial& trial);
Finding palm(Trial& trial);
Finding grip_force(Trial& trial);
Finding eye_gaze(Trial& trial);  ///< It opens a new session, which reads the eyes.

// questions.cpp
Finding ask_upright(Trial& trial, Wearer& wearer);
Finding ask_eyes(Trial& trial, Wearer& wearer);
Finding ask_colors(Trial& trial, Wearer& wearer);
Finding ask_steady(Trial& trial, Wearer& wearer);
Finding ask_curved(Trial& trial, Wearer& wearer);
Finding ask_fade(Trial& trial, Wearer& wearer);
Finding ask_hands(Trial& trial, Wearer& wearer);
Finding ask_vibration(Trial& trial, Wearer& wearer);
Finding ask_passthrough(Trial& trial, Wearer& wearer);

}  // namespace check
