#include "runtime/openvr/actions.hpp"

#include <algorithm>
#include <cmath>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include <vergence/log.hpp>
#include <vergence/utf8.hpp>

#include "base/try.hpp"
#include "runtime/idle_pace.hpp"
#include "runtime/openvr/client.hpp"
#include "runtime/openvr/manifest.hpp"
#include "runtime/openvr/tracking.hpp"

namespace vergence::detail::openvr {
namespace {

using profile_table::Signal;

constexpr std::chrono::seconds longest_start{5};
constexpr std::chrono::milliseconds retry_period{50};

/// Metres.
constexpr float same_place = 0.005F;

Result<> check(vr::EVRInputError error, const char* call) {
    if (error == vr::VRInputError_None) return {};
    if (error == vr::VRInputError_IPCError) return fail(no_answer());
    return fail(ErrorCode::runtime_failed, fmt::format("SteamVR refused {} (input error {})", call, +error));
}

}  // namespace

Result<> set_manifest(table::Input& input) {
    const auto manifest = install_manifest();
    if (!manifest) return fail(manifest.error());
    for (const Time deadline = steady_now() + longest_start;; std::this_thread::sleep_for(retry_period)) {
        const vr::EVRInputError error = input.SetActionManifestPath(to_utf8(*manifest).c_str());
        if (error == vr::VRInputError_MismatchedActionManifest) {
            log(LogLevel::warning,
                "SteamVR goes on with another action manifest that it has on record for this program. If the "
                "controllers do nothing, restart SteamVR; for a Steam title, remove the manifest on the partner site");
            return {};
        }
        if (error == vr::VRInputError_None || steady_now() >= deadline) return check(error, "SetActionManifestPath");
    }
}

Result<> Actions::load(table::Input& input) {
    input_ = &input;
    VERGENCE_TRY(check(input.GetActionSetHandle(action_set, &set_), "GetActionSetHandle"));
    for (const Action& action : all_actions()) {
        Bound& bound = actions_.emplace_back(Bound{action.signal, action.control, action.may_be_origin});
        VERGENCE_TRY(check(input.GetActionHandle(action.name.c_str(), &bound.handle), "GetActionHandle"));
    }
    for (const Hand hand : both_hands) {
        const std::string path = fmt::format("/user/hand/{}", name(hand));
        VERGENCE_TRY(check(input.GetInputSourceHandle(path.c_str(), &sides_[hand].path), "GetInputSourceHandle"));
    }
    return {};
}

Result<> Actions::update() {
    vr::VRActiveActionSet_t active{.ulActionSet = set_};
    const vr::EVRInputError error = input_->UpdateActionState(&active, sizeof active, 1);
    // Any other trouble, such as bindings that are still loading, only leaves the actions inactive.
    return error == vr::VRInputError_IPCError ? fail(no_answer()) : Result<>{};
}

std::optional<glm::vec2> Actions::read(const Bound& action, const Side& side) const {
    if (action.signal == Signal::press || action.signal == Signal::touch) {
        vr::InputDigitalActionData_t data{};
        const vr::EVRInputError error = input_->GetDigitalActionData(action.handle, &data, sizeof data, side.path);
        if (error != vr::VRInputError_None || !data.bActive) return std::nullopt;
        return glm::vec2(data.bState ? 1.0F : 0.0F, 0.0F);
    }
    vr::InputAnalogActionData_t data{};
    const vr::EVRInputError error = input_->GetAnalogActionData(action.handle, &data, sizeof data, side.path);
    if (error != vr::VRInputError_None || !data.bActive) return std::nullopt;
    return glm::vec2(data.x, data.y);
}

RawControls Actions::controls(Hand hand, const Profile& profile) {
    Side& side = sides_[hand];
    if (side.profile != &profile) side = {side.path, &profile};
    const Layout& layout = profile.layouts[hand];
    side.reader.begin(layout);
    for (const Bound& action : actions_) {
        if (action.signal < Signal::grip_pose && contains(layout.controls, action.control))
            side.reader.add(action.signal, action.control, read(action, side));
    }
    return side.reader.end(side.reader.any_active());
}

std::optional<vr::TrackedDevicePose_t> Actions::pose(Hand hand, Signal which, const vr::TrackedDevicePose_t& own,
                                                     std::optional<Seconds> ahead) const {
    const vr::VRInputValueHandle_t path = sides_[hand].path;
    for (const Bound& action : actions_) {
        if (action.signal != which) continue;
        vr::InputPoseActionData_t data{};
        const vr::EVRInputError error =
            ahead ? input_->GetPoseActionDataRelativeToNow(action.handle, universe, ahead->count(), &data, sizeof data,
                                                           path)
                  : input_->GetPoseActionDataForNextFrame(action.handle, universe, &data, sizeof data, path);
        if (error != vr::VRInputError_None || !data.bActive) continue;
        const auto place_of = [](const vr::TrackedDevicePose_t& of) {
            return to_pose(of.mDeviceToAbsoluteTracking).position;
        };
        if (!action.may_be_origin || glm::distance(place_of(data.pose), place_of(own)) > same_place) return data.pose;
    }
    return std::nullopt;
}

void Actions::send_pulse(Hand hand, const Vibration& pulse) const {
    input_->TriggerHapticVibrationAction(std::ranges::find(actions_, Signal::haptic, &Bound::signal)->handle, 0.0F,
                                         Seconds(pulse.duration).count(), pulse.frequency, pulse.amplitude,
                                         sides_[hand].path);
}

}  // namespace vergence::detail::openvr
