#pragma once

#include <cstdint>

#include "openvr/mock/steamvr.hpp"

/// These refuse on any system but Windows.
namespace steamvr {

/// The LUID of the first adapter.
std::uint64_t default_adapter();

/// Copies a Direct3D 11 or 12 texture with the program's own context or queue, as SteamVR does.
void read_direct3d(const vr::Texture_t& texture, Picture& picture);

}  // namespace steamvr
