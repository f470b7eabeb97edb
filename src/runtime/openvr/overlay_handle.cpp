#include "runtime/openvr/overlay_handle.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text_file.hpp"

namespace vergence::detail::openvr {
namespace {

/// Cut, between characters, to what OpenVR takes.
std::string as_name(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), vr::k_unVROverlayMaxNameLength - 1);
    while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) --length;
    return std::string(text.substr(0, length));
}

}  // namespace

Result<> OverlayMaker::check(vr::EVROverlayError error, std::string_view key) const {
    if (error == vr::VROverlayError_None) return {};
    const auto refuse = [&](ErrorCode code, std::string_view cause) {
        return fail(code, fmt::format("the overlay \"{}\" cannot be shown: {}", shortened(key), cause));
    };
    switch (error) {
    case vr::VROverlayError_RequestFailed:
    case vr::VROverlayError_TimedOut: return fail(no_answer());
    case vr::VROverlayError_KeyInUse:
        return refuse(ErrorCode::invalid_argument,
                      fmt::format("another program named \"{}\" has one with that key; close that program, or give "
                                  "this session another name",
                                  shortened(program)));
    case vr::VROverlayError_KeyTooLong:
        return refuse(ErrorCode::invalid_argument,
                      fmt::format("SteamVR allows its key and the session's name {} bytes together",
                                  vr::k_unVROverlayMaxKeyLength - 2));
    case vr::VROverlayError_OverlayLimitExceeded:
        return refuse(ErrorCode::runtime_failed, "SteamVR has no room for more; close another overlay program");
    default:
        return refuse(ErrorCode::runtime_failed,
                      fmt::format("SteamVR says {}", api.GetOverlayErrorNameFromEnum(error)));
    }
}

Result<std::unique_ptr<OverlayHandle>> OverlayHandle::create(const OverlayMaker& maker, std::string_view key,
                                                             Kind kind) {
    const std::string full_key = fmt::format("{}.{}", maker.program, key);
    if (full_key.size() >= vr::k_unVROverlayMaxKeyLength) VERGENCE_TRY(maker.check(vr::VROverlayError_KeyTooLong, key));

    const std::string name = as_name(maker.program);
    vr::VROverlayHandle_t handle = vr::k_ulOverlayHandleInvalid;
    vr::VROverlayHandle_t thumbnail = vr::k_ulOverlayHandleInvalid;
    VERGENCE_TRY(maker.check(
        kind == Kind::free ? maker.api.CreateOverlay(full_key.c_str(), name.c_str(), &handle)
                           : maker.api.CreateDashboardOverlay(full_key.c_str(), name.c_str(), &handle, &thumbnail),
        key));
    auto overlay = std::make_unique<OverlayHandle>(maker, key);
    overlay->handle_ = handle;
    overlay->thumbnail_ = thumbnail;
    VERGENCE_TRY(overlay->call(&table::Overlay::SetOverlayFlag, vr::VROverlayFlags_IsPremultiplied, true));
    if (kind == Kind::dashboard_tab) {
        VERGENCE_TRY(overlay->call(&table::Overlay::SetOverlayInputMethod, vr::VROverlayInputMethod_Mouse));
        VERGENCE_TRY(
            overlay->call(&table::Overlay::SetOverlayFlag, vr::VROverlayFlags_SendVRDiscreteScrollEvents, true));
    }
    return overlay;
}

OverlayHandle::~OverlayHandle() {
    const GraphicsGuard guard(&maker_.textures.graphics());
    maker_.api.DestroyOverlay(handle_);
}

Result<> OverlayHandle::set_texture(vr::VROverlayHandle_t target, GpuImage& image) const {
    return maker_.textures.lend(std::array{&image}, [&](std::span<const vr::Texture_t> textures) {
        return maker_.check(maker_.api.SetOverlayTexture(target, textures.data()), key_);
    });
}

Result<> OverlayHandle::show() {
    if (!is_shown_) VERGENCE_TRY(call(&table::Overlay::ShowOverlay));
    is_shown_ = true;
    return {};
}

Result<> OverlayHandle::set_label(std::string_view title, GpuImage* icon) const {
    VERGENCE_TRY(call(&table::Overlay::SetOverlayName, as_name(title.empty() ? maker_.program : title).c_str()));
    if (icon != nullptr) return set_texture(thumbnail_, *icon);
    const GraphicsGuard guard(&maker_.textures.graphics());
    return maker_.check(maker_.api.ClearOverlayTexture(thumbnail_), key_);
}

}  // namespace vergence::detail::openvr
