#pragma once

#include <functional>

#include <vergence/error.hpp>
#include <vergence/launch.hpp>

namespace vergence {

/// Takes the share of the work that is done, 0 to 1. False means that the transition was cancelled: return soon.
using ReportProgress = std::function<bool(float share)>;

/// What a transition does while the scene is hidden, in this order. Each part may be left out. One that fails or
/// throws ends the transition, and the old scene comes back: so touch that scene in `swap` alone.
struct Load {
    /// On a thread of its own, from the start: reading and decoding.
    std::function<Result<>(const ReportProgress&)> work{};

    /// For a program that can load only in one call, on its own thread. It is called inside `next_frame` once the
    /// fade-out has ended, and each report from that thread submits a frame if one is due. Events wait until it
    /// returns.
    std::function<Result<>(const ReportProgress&)> blocking{};

    /// Once a frame, inside `next_frame`, until it returns 1: uploads. It returns the share that is done.
    std::function<Result<float>()> step{};

    /// Once: building pipelines, so that the first frames do not stall.
    std::function<Result<>()> warm_up{};

    /// Once: replaces the scene, or adds to it.
    std::function<void()> swap{};
};

}  // namespace vergence
