#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <vergence/simulator.hpp>

#include "graphics/compositor.hpp"
#include "recording/script.hpp"
#include "recording/simulated_state.hpp"
#include "runtime/simulator/passthrough_room.hpp"

namespace vergence::detail {

/// What a `Simulator` shares with the session that runs on it. Hold `mutex` for all of it.
class SimulatedWorld {
public:
    std::mutex mutex;
    SimulatedState state;
    SimulatorClock clock = SimulatorClock::stepped;
    std::optional<Script> script;
    std::uint64_t next_frame = 0;
    bool in_use = false;
    std::array<Vibration, role_count> motors;                ///< By role, with the time that is left.
    std::optional<Compositor> compositor;                    ///< While a session with graphics is open.
    std::optional<PassthroughRoom> room;                     ///< While passthrough is on.
    std::vector<std::pair<LogLevel, std::string>> messages;  ///< For the next frame to log.
};

}  // namespace vergence::detail
