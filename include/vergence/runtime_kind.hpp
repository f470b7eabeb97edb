#pragma once

#include <string_view>

namespace vergence {

enum class RuntimeKind {
    automatic,  ///< What `VERGENCE_RUNTIME` names; else OpenXR, or OpenVR where that cannot serve. Never the simulator.
    openxr,
    openvr,  ///< SteamVR's own interface.
    simulator,
};

/// "auto", "openxr", "openvr" or "sim".
std::string_view name(RuntimeKind kind);

}  // namespace vergence
