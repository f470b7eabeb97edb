#pragma once

#include <cstdint>
#include <optional>

#include <vergence/controller.hpp>
#include <vergence/motion.hpp>
#include <vergence/time.hpp>

namespace vergence {

/// What `Session::sample` or `Frame::sample` knows of a device.
struct Sample {
    std::optional<Motion> motion;  ///< In tracking space. Absent if the runtime cannot say.
    bool measured = false;  ///< Otherwise `motion` is the runtime's own estimate, as when a hand is out of sight.

    /// As the latest frame had them, with nothing having just happened. Runtimes give controls only once a frame.
    Controller controls;
    Duration controls_age{};         ///< Since they were read. It keeps growing if the frame loop stalls.
    bool focused = false;            ///< In that frame.
    std::uint64_t recenterings = 0;  ///< Counts the jumps of tracking space.
    Time time{};                     ///< That `motion` is for.
};

}  // namespace vergence
