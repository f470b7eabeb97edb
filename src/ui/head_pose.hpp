#pragma once

#include <optional>

#include <vergence/frame.hpp>

namespace vergence::detail {

/// In tracking space.
inline std::optional<Pose> head_pose(const Frame& frame) {
    const Device* head = find_device(frame.devices(), Role::head);
    return head != nullptr && head->motion ? std::optional(head->motion->pose) : std::nullopt;
}

}  // namespace vergence::detail
