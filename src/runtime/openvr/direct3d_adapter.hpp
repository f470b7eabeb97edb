#pragma once

#include <bit>

#include "graphics/direct3d/adapters.hpp"
#include "runtime/openvr/client.hpp"

namespace vergence::detail::openvr {

/// Where SteamVR names no adapter, a wrong one shows when a picture is refused.
inline Result<> check_adapter(const Client& client, LUID device) {
    const std::optional<std::uint64_t> headset = adapter_of(client);
    return headset ? direct3d::check_adapter(device, std::bit_cast<LUID>(*headset)) : Result<>{};
}

}  // namespace vergence::detail::openvr
