#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include <vergence/frame.hpp>

#include "hands/hand_model.hpp"
#include "scene/scene_targets.hpp"
#include "transition/fade_layer.hpp"

namespace vergence::detail {

class Presenter;

/// What a `Frame` holds. These are filled again and again, so a steady frame allocates nothing.
struct FrameData {
    enum class Status {
        open,         ///< It is the runtime's current frame.
        placeholder,  ///< No frame could be opened, and it has nothing to submit.
        overtaken,    ///< It was ended, with no scene, while the program still had it.
        submitted,
    };

    std::atomic<Status> status = Status::submitted;
    std::atomic<bool> is_handed_out = false;
    std::shared_ptr<Presenter> presenter;
    std::thread::id thread;  ///< That asked for it.

    std::uint64_t index = 0;
    Time display_time;
    Duration delta{};
    bool focused = false;
    std::uint64_t recenterings = 0;  ///< Up to this frame.
    std::optional<bool> user_present;
    std::optional<Pose> eye_gaze;
    std::vector<SessionEvent> events;
    std::vector<TransitionEvent> transition_events;
    std::vector<Device> devices;
    PerHand<std::optional<HandJoints>> hands;
    std::vector<Controller> controllers;
    std::vector<InputEvent> input_events;
    Rig rig;
    Pose origin;  ///< Of tracking space, in standing space.
    float viewport_scale = 1.0F;
    std::vector<ScenePicture> pictures;
    FadeState fade;
    std::optional<Error> missing_views;  ///< Why it lacks views that it should have had, for `submit` to tell.
    mutable HandModel hand_model;        ///< It makes its mesh when that is first read.

    HandModel::User user() const { return {devices, controllers, hands, rig}; }
    PerHand<const HandJoints*> joints() const {
        return {hands.left ? &*hands.left : nullptr, hands.right ? &*hands.right : nullptr};
    }
};

}  // namespace vergence::detail
