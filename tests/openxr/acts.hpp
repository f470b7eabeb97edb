#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "openxr/spy.hpp"

/// What other runtimes have and Monado lacks, acted out by the spy. They can be combined, and last until `Spy::reset`.
namespace test::act {

void name(std::string_view runtime, XrVersion version);

/// The library can turn it on, and Monado is not asked to.
void offer(std::string_view extension);
void hide(std::string_view extension);

/// In the loader and the runtime, with its profiles and `grip_surface`.
void openxr_1_1();
void palm_pose_extension();
inline constexpr float palm_offset = 0.03F;  ///< Metres along the grip's +X.

/// Its profile is taken, and never chosen.
void steam_frame_controller();

void alpha_blending();
void refresh_rates(const std::vector<float>& hertz);

/// The eyes look 90 degrees to the left.
void eye_tracker();

/// The headset is put on as the session begins. The events name no session, as SteamVR's do not.
void presence_sensor();
void post_presence(bool is_present);

/// Joints that Monado tracks are said to be measured.
void joint_sources();
/// Where it tracks none, a hand that holds a controller has inferred ones. Call it after `joint_sources`, if at all.
void joints_from_controllers();

void post_state(XrSessionState state);

/// Changes each frame's layers in place.
void edit_layers(const std::function<void(std::span<XrCompositionLayerBaseHeader*>)>& edit);

/// Calls `visit` with each image of a layer.
void for_each_image(XrCompositionLayerBaseHeader& layer, const std::function<void(XrSwapchainSubImage&)>& visit);

std::string text_of(XrInstance instance, XrPath path);

}  // namespace test::act
