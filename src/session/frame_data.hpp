#pragma once

#include <optional>
#include <vector>

#include <vergence/frame.hpp>

#include "scene/scene_targets.hpp"
#include "transition/fade_layer.hpp"

namespace vergence::detail {

/// What a `Frame` holds. The loop keeps these and fills them again, so a steady frame allocates nothing.
struct FrameData {
    enum class Stage {
        open,         ///< It is the runtime's current frame.
        placeholder,  ///< It was handed out while another was open, and has nothing to submit.
        submitted,
    };

    Stage stage = Stage::placeholder;
    std::uint64_t index = 0;
    Time display_time;
    Duration delta{};
    bool focused = false;
    std::vector<SessionEvent> events;
    std::vector<TransitionEvent> transition_events;
    std::vector<Device> devices;
    PerHand<std::optional<HandJoints>> hands;
    std::vector<Controller> controllers;
    std::vector<InputEvent> input_events;
    const SceneLayer* bottom_scene = nullptr;
    Rig rig;
    Pose origin;  ///< Of tracking space, in standing space.
    float viewport_scale = 1.0F;
    std::vector<ScenePicture> pictures;
    FadeState fade;
    std::optional<Error> deferred_error;  ///< What went wrong while it was prepared, for `submit` to tell.
};

}  // namespace vergence::detail
