#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "runtime/openvr/texture_binding.hpp"

namespace vergence::detail::openvr {

/// What every overlay of one connection is made with.
struct OverlayMaker {
    table::Overlay& api;
    TextureBinding& textures;
    std::string program;  ///< All programs share one set of keys, so this starts each of ours.

    Result<> check(vr::EVROverlayError error, std::string_view key) const;
};

/// One of SteamVR's overlays, which takes premultiplied pictures. It starts hidden, unless it is a tab.
class OverlayHandle {
public:
    enum class Kind { free, dashboard_tab };

    static Result<std::unique_ptr<OverlayHandle>> create(const OverlayMaker& maker, std::string_view key, Kind kind);

    OverlayHandle(const OverlayMaker& maker, std::string_view key) : maker_(maker), key_(key) {}
    OverlayHandle(const OverlayHandle&) = delete;
    OverlayHandle& operator=(const OverlayHandle&) = delete;
    ~OverlayHandle();

    /// Calls one of `IVROverlay`'s functions on it.
    template <class Function, class... Arguments>
    Result<> call(Function table::Overlay::* function, Arguments... arguments) const {
        return maker_.check((maker_.api.*function)(handle_, arguments...), key_);
    }

    Result<> set_picture(GpuImage& image) const { return set_texture(handle_, image); }

    /// Does nothing once it has worked.
    Result<> show();

    /// A tab's. An empty title is the program's name, and `icon` may be null.
    Result<> set_label(std::string_view title, GpuImage* icon) const;

    bool poll(vr::VREvent_t& event) const { return maker_.api.PollNextOverlayEvent(handle_, &event, sizeof event); }

private:
    Result<> set_texture(vr::VROverlayHandle_t target, GpuImage& image) const;

    const OverlayMaker& maker_;
    std::string key_;
    vr::VROverlayHandle_t handle_ = vr::k_ulOverlayHandleInvalid;
    vr::VROverlayHandle_t thumbnail_ = vr::k_ulOverlayHandleInvalid;  ///< It goes with its tab.
    bool is_shown_ = false;
};

}  // namespace vergence::detail::openvr
