#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <vergence/error.hpp>

#include "runtime/openvr/tables.hpp"

namespace vergence::detail::openvr {

/// The process's one connection to SteamVR, from `VR_Init` to `VR_Shutdown`.
class Client {
public:
    /// Asking for the compositor starts it, which a rig with no headset must be spared.
    enum class Use { tracking, drawing };

    /// Any type but `VRApplication_Background` starts SteamVR if it is not running.
    static Result<std::unique_ptr<Client>> open(vr::EVRApplicationType type, Use use);

    Client() = default;
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    table::System* system = nullptr;
    table::Compositor* compositor = nullptr;  ///< Null unless it is for drawing, and so is `overlay`.
    table::Overlay* overlay = nullptr;
    table::Input* input = nullptr;
    table::Chaperone* chaperone = nullptr;

    /// This other runtime, which WiVRn sets up, answers as SteamVR does but ends the process at a call that it lacks.
    bool is_xrizer = false;
};

/// The LUID of the DXGI adapter that drives the headset, if SteamVR tells.
std::optional<std::uint64_t> adapter_of(const Client& client);

/// For a call that SteamVR did not answer. That may pass, or be the only sign that it has died.
Error no_answer();
bool is_no_answer(const Error& error);

/// Runs OpenVR's idiom for text: `call(buffer, size)` gives the size that is needed, with the trailing null, or 0.
template <class Call>
std::string read_text(Call call) {
    std::string text;
    for (std::uint32_t needed = call(nullptr, 0); needed > text.size() && needed <= vr::k_unMaxPropertyStringSize;) {
        text.assign(needed, '\0');
        needed = call(text.data(), needed);
    }
    return text.substr(0, text.find('\0'));
}

}  // namespace vergence::detail::openvr
