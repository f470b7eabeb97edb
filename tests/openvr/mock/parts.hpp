#pragma once

#include <string_view>

#include "openvr/mock/steamvr.hpp"

/// What the mock's files share.
namespace steamvr {

/// For a function that it does not act out.
[[noreturn]] void refuse(const char* function);

/// Notes the rule as broken unless it holds.
bool require(bool holds, std::string_view rule);

/// Whether a test has asked for this call to fail, or SteamVR is dead.
bool goes_unanswered(std::string_view call);

/// For a function at which xrizer ends the process.
void lacked_by_xrizer(const char* function);

/// Ends the program if there is none.
Connection& connection();

/// OpenVR's protocol for text: the size that is needed, and the text only if it fits.
std::uint32_t give_text(const std::string& text, char* buffer, std::uint32_t size);

/// `offset` is in the device's own space.
vr::TrackedDevicePose_t pose_of(const Device& device, glm::vec3 offset, float seconds_ahead);
void give_poses(vr::TrackedDevicePose_t* poses, std::uint32_t count, float seconds_ahead);

vr::IVRCompositor* compositor();
vr::IVROverlay* overlays();
vr::IVRInput* input();

/// At `VR_Shutdown`.
void reset_compositor();
void reset_input();

}  // namespace steamvr

#include <refusing.h>
