#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <openvr.h>

#include <vergence/error.hpp>

namespace vergence::detail::openvr {

/// The process's one connection to SteamVR, from `VR_Init` to `VR_Shutdown`.
class Client {
public:
    /// Any type but `VRApplication_Background` starts SteamVR if it is not running.
    static Result<std::unique_ptr<Client>> open(vr::EVRApplicationType type);

    Client() = default;
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    vr::IVRSystem* system = nullptr;
    vr::IVRCompositor* compositor = nullptr;
    vr::IVROverlay* overlay = nullptr;
    vr::IVRInput* input = nullptr;
    vr::IVRChaperone* chaperone = nullptr;
};

/// What every call says, in one way or another, once SteamVR is gone.
Error lost();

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
