#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <thread>
#include <utility>

#include "openvr/mock/direct3d.hpp"
#include "openvr/mock/parts.hpp"
#include "openvr/mock/textures.hpp"

// The scene and the overlays.
namespace steamvr {
namespace {

using namespace vr;

/// Far quicker than a display, so that tests are short; but time must pass.
constexpr std::chrono::milliseconds frame_period{2};

struct Frames {
    EVRCompositorTimingMode timing = VRCompositorTimingMode_Implicit;
    bool is_standing = false;
    bool is_begun = false;
    bool has_timing_data = false;
    bool is_handed_off = false;
    std::array<bool, 2> submitted{};
    std::unique_ptr<VulkanReader> vulkan;
} frames;

void use_queue(const char* call) {
    if (world().on_queue_use) world().on_queue_use(call);
}

void read(const Texture_t& texture, Picture& picture) {
    require(texture.eColorSpace == ColorSpace_Auto, "8-bit textures are encoded, and others linear");
    if (texture.eType == TextureType_OpenGL) {
        const auto name = static_cast<GLuint>(reinterpret_cast<std::uintptr_t>(texture.handle));
        return read_opengl(name, picture);
    }
    if (texture.eType == TextureType_DirectX || texture.eType == TextureType_DirectX12)
        return read_direct3d(texture, picture);
    if (texture.eType != TextureType_Vulkan) refuse("that kind of texture");
    const auto& data = *static_cast<const VRVulkanTextureData_t*>(texture.handle);
    if (!frames.vulkan) frames.vulkan = std::make_unique<VulkanReader>(data);
    frames.vulkan->read(data, picture);
}

glm::mat4 from_rows(const HmdMatrix34_t& rows) {
    glm::mat4 turned(1.0F);
    std::memcpy(&turned[0][0], &rows, sizeof rows);
    return glm::transpose(turned);
}

struct Compositor final : RefusingIVRCompositor {
    static EVRCompositorError scene_error(const char* call) {
        if (!require(connection().type == VRApplication_Scene, "only a scene program waits for poses and submits"))
            return VRCompositorError_IsNotSceneApplication;
        if (goes_unanswered(call)) return VRCompositorError_RequestFailed;
        return world().another_has_the_scene ? VRCompositorError_DoNotHaveFocus : VRCompositorError_None;
    }

    void SetTrackingSpace(ETrackingUniverseOrigin origin) override {
        frames.is_standing = origin == TrackingUniverseStanding;
    }

    void SetExplicitTimingMode(EVRCompositorTimingMode mode) override { frames.timing = mode; }

    EVRCompositorError WaitGetPoses(TrackedDevicePose_t* poses, uint32_t count, TrackedDevicePose_t* /*later*/,
                                    uint32_t /*later_count*/) override {
        if (!frames.is_standing) refuse("another universe than the standing one");
        require(frames.submitted[0] == frames.submitted[1], "both eyes are submitted, or neither");
        if (frames.timing == VRCompositorTimingMode_Explicit_ApplicationPerformsPostPresentHandoff) {
            require(!frames.is_begun || frames.is_handed_off, "with explicit timing the program hands each frame off");
        } else {
            use_queue("WaitGetPoses");
        }
        std::this_thread::sleep_for(frame_period);
        const EVRCompositorError error = scene_error(__func__);
        frames.is_begun = error == VRCompositorError_None;
        frames.has_timing_data = frames.is_handed_off = false;
        frames.submitted = {};
        if (frames.is_begun) give_poses(poses, count, 0.0F);
        return error;
    }

    EVRCompositorError SubmitExplicitTimingData() override {
        use_queue("SubmitExplicitTimingData");
        frames.has_timing_data = require(frames.timing != VRCompositorTimingMode_Implicit, "timing is explicit first");
        return frames.has_timing_data ? VRCompositorError_None : VRCompositorError_RequestFailed;
    }

    EVRCompositorError Submit(EVREye eye, const Texture_t* texture, const VRTextureBounds_t* bounds,
                              EVRSubmitFlags flags) override {
        if (const EVRCompositorError error = scene_error(__func__)) return error;
        use_queue("Submit");
        require((flags & Submit_VulkanTextureWithArrayData) == 0, "SteamVR puts a wrong barrier on an array's layer");
        if (flags != Submit_TextureWithPose) refuse("other flags than Submit_TextureWithPose");
        if (world().quirks.refuses_half_floats && texture->eType == TextureType_Vulkan &&
            static_cast<const VRVulkanTextureData_t*>(texture->handle)->m_nFormat == VK_FORMAT_R16G16B16A16_SFLOAT)
            return VRCompositorError_TextureUsesUnsupportedFormat;
        require(frames.is_begun && !frames.is_handed_off, "Submit comes between WaitGetPoses and the hand-off");
        require(frames.has_timing_data == (frames.timing != VRCompositorTimingMode_Implicit),
                "with explicit timing each frame starts with its data");
        if (!require(!std::exchange(frames.submitted.at(eye), true), "an eye is submitted once a frame"))
            return VRCompositorError_AlreadySubmitted;
        const VRTextureBounds_t part = bounds != nullptr ? *bounds : VRTextureBounds_t{0, 0, 1, 1};
        const auto is_uv = [](float value) { return value >= 0.0F && value <= 1.0F; };
        if (!require(std::ranges::all_of(std::array{part.uMin, part.vMin, part.uMax, part.vMax}, is_uv),
                     "bounds are 0 to 1"))
            return VRCompositorError_InvalidBounds;
        require(texture->eType != TextureType_OpenGL || std::abs(part.vMin + part.vMax - 1) < 1e-4F,
                "nothing says which end of an OpenGL texture bounds count from");
        connection().bounds.at(eye) = part;
        connection().scene_head =
            from_rows(static_cast<const VRTextureWithPose_t*>(texture)->mDeviceToAbsoluteTracking);
        read(*texture, connection().scene.at(eye));
        return VRCompositorError_None;
    }

    void PostPresentHandoff() override {
        use_queue("PostPresentHandoff");
        require(frames.is_begun && !std::exchange(frames.is_handed_off, true), "a frame is handed off once");
    }

    void FadeToColor(float seconds, float red, float green, float blue, float alpha, bool is_background) override {
        if (seconds != 0.0F) refuse("a fade that takes time");
        const glm::vec4 color(red, green, blue, alpha);
        require(glm::clamp(color, 0.0F, 1.0F) == color, "a fade's colour is 0 to 1");
        (is_background ? connection().background : connection().fade) = color;
    }

    EVRCompositorError SetSkyboxOverride(const Texture_t* textures, uint32_t count) override {
        use_queue("SetSkyboxOverride");
        require(count == 1 || count == 2 || count == 6, "a skybox has 1, 2 or 6 textures");
        connection().skybox.resize(count);
        for (uint32_t i = 0; i < count; ++i) read(textures[i], connection().skybox[i]);
        return VRCompositorError_None;
    }

    void ClearSkyboxOverride() override { connection().skybox.clear(); }

    uint32_t GetVulkanInstanceExtensionsRequired(char* buffer, uint32_t size) override {
        return give_text("VK_KHR_external_memory_capabilities VK_KHR_get_physical_device_properties2", buffer, size);
    }

    uint32_t GetVulkanDeviceExtensionsRequired(VkPhysicalDevice_T* gpu, char* buffer, uint32_t size) override {
        require(gpu != nullptr, "device extensions are for a GPU");
        return give_text(world().device_extensions, buffer, size);
    }
};

struct Overlays final : RefusingIVROverlay {
    /// `apply` gives whether its values were in range.
    template <class Apply>
    static EVROverlayError change(VROverlayHandle_t handle, Apply apply) {
        const auto found = connection().overlays.find(handle);
        if (!require(found != connection().overlays.end(), "an overlay's handle is valid"))
            return VROverlayError_InvalidHandle;
        if (goes_unanswered("SetOverlay")) return VROverlayError_RequestFailed;
        ++connection().overlay_changes;
        return require(apply(found->second), "an overlay's settings suit it") ? VROverlayError_None
                                                                              : VROverlayError_InvalidParameter;
    }

    static EVROverlayError place(VROverlayHandle_t handle, VROverlayTransformType how, const HmdMatrix34_t& pose) {
        return change(handle, [&](Overlay& overlay) {
            overlay.pose = from_rows(pose);
            return std::exchange(overlay.placing, how) != VROverlayTransform_DashboardTab;
        });
    }

    EVROverlayError CreateOverlay(const char* key, const char* name, VROverlayHandle_t* handle) override {
        auto& all = connection().overlays;
        require(connection().type != VRApplication_Background, "only scene and overlay programs have overlays");
        if (goes_unanswered(__func__)) return VROverlayError_RequestFailed;
        if (std::strlen(key) >= k_unVROverlayMaxKeyLength) return VROverlayError_KeyTooLong;
        if (std::strlen(name) >= k_unVROverlayMaxNameLength) return VROverlayError_NameTooLong;
        if (all.size() + world().others_overlay_keys.size() >= k_unMaxOverlayCount)
            return VROverlayError_OverlayLimitExceeded;
        if (world().others_overlay_keys.contains(key) ||
            std::ranges::any_of(all, [&](const auto& entry) { return entry.second.key == key; }))
            return VROverlayError_KeyInUse;
        *handle = ++last_handle;
        all[*handle] = {key, name};
        return VROverlayError_None;
    }

    EVROverlayError CreateDashboardOverlay(const char* key, const char* name, VROverlayHandle_t* handle,
                                           VROverlayHandle_t* thumbnail) override {
        lacked_by_xrizer(__func__);
        if (const EVROverlayError error = CreateOverlay(key, name, handle)) return error;
        auto& all = connection().overlays;
        all[*handle].placing = VROverlayTransform_DashboardTab;
        all[*handle].thumbnail = *thumbnail = ++last_handle;
        all[*thumbnail].placing = VROverlayTransform_DashboardThumb;
        return VROverlayError_None;
    }

    EVROverlayError DestroyOverlay(VROverlayHandle_t handle) override {
        const EVROverlayError error =
            change(handle, [](const Overlay& overlay) { return overlay.placing != VROverlayTransform_DashboardThumb; });
        if (error != VROverlayError_None) return error;
        connection().overlays.erase(connection().overlays.at(handle).thumbnail);
        connection().overlays.erase(handle);
        return error;
    }

    EVROverlayError SetOverlayName(VROverlayHandle_t handle, const char* name) override {
        lacked_by_xrizer(__func__);
        return change(handle, [&](Overlay& it) { return (it.name = name).size() < k_unVROverlayMaxNameLength; });
    }
    EVROverlayError SetOverlayFlag(VROverlayHandle_t handle, VROverlayFlags flag, bool on) override {
        return change(handle, [&](Overlay& it) { return it.flags = on ? it.flags | flag : it.flags & ~flag, true; });
    }
    EVROverlayError SetOverlayTexelAspect(VROverlayHandle_t handle, float aspect) override {
        return change(handle, [&](Overlay& it) { return (it.texel_aspect = aspect) > 0.0F; });
    }
    EVROverlayError SetOverlayTextureBounds(VROverlayHandle_t handle, const VRTextureBounds_t* bounds) override {
        return change(handle, [&](Overlay& it) {
            const auto [left, top, right, bottom] = it.bounds = *bounds;
            return left >= 0 && left < right && right <= 1 && top >= 0 && std::abs(top + bottom - 1) < 1e-4F;
        });
    }
    EVROverlayError SetOverlaySortOrder(VROverlayHandle_t handle, uint32_t order) override {
        return change(handle, [&](Overlay& it) { return it.sort_order = order, true; });
    }
    EVROverlayError SetOverlayWidthInMeters(VROverlayHandle_t handle, float width) override {
        return change(handle, [&](Overlay& it) { return (it.width = width) > 0.0F; });
    }
    EVROverlayError SetOverlayCurvature(VROverlayHandle_t handle, float share) override {
        return change(handle, [&](Overlay& it) { return (it.curvature = share) >= 0.0F && share <= 1.0F; });
    }
    EVROverlayError SetOverlayInputMethod(VROverlayHandle_t handle, VROverlayInputMethod method) override {
        return change(handle, [&](Overlay& it) { return it.takes_mouse = method == VROverlayInputMethod_Mouse, true; });
    }
    EVROverlayError SetOverlayMouseScale(VROverlayHandle_t handle, const HmdVector2_t* scale) override {
        return change(handle, [&](Overlay& it) { return (it.mouse_scale = {scale->v[0], scale->v[1]}).x > 0.0F; });
    }
    EVROverlayError ShowOverlay(VROverlayHandle_t handle) override {
        return change(handle, [](Overlay& it) { return it.shown = it.placing != VROverlayTransform_DashboardTab; });
    }
    EVROverlayError ClearOverlayTexture(VROverlayHandle_t handle) override {
        return change(handle, [](Overlay& it) { return it.picture = {}, true; });
    }
    EVROverlayError SetOverlayTexture(VROverlayHandle_t handle, const Texture_t* texture) override {
        use_queue("SetOverlayTexture");
        return change(handle, [&](Overlay& it) {
            read(*texture, it.picture);
            if (texture->eType != TextureType_OpenGL || it.placing == VROverlayTransform_DashboardThumb) return true;
            if (!it.first_opengl_size) it.first_opengl_size = it.picture.size;
            return require(it.first_opengl_size == it.picture.size, "an OpenGL overlay keeps its first size");
        });
    }

    EVROverlayError SetOverlayTransformAbsolute(VROverlayHandle_t handle, ETrackingUniverseOrigin origin,
                                                const HmdMatrix34_t* pose) override {
        if (origin != TrackingUniverseStanding) refuse("another universe than the standing one");
        return place(handle, VROverlayTransform_Absolute, *pose);
    }

    EVROverlayError SetOverlayTransformTrackedDeviceRelative(VROverlayHandle_t handle, TrackedDeviceIndex_t device,
                                                             const HmdMatrix34_t* pose) override {
        if (device != k_unTrackedDeviceIndex_Hmd) refuse("an overlay on another device than the headset");
        return place(handle, VROverlayTransform_TrackedDeviceRelative, *pose);
    }

    EVROverlayError SetOverlayTransformProjection(VROverlayHandle_t handle, ETrackingUniverseOrigin origin,
                                                  const HmdMatrix34_t* pose, const VROverlayProjection_t* sides,
                                                  EVREye eye) override {
        if (origin != TrackingUniverseStanding) refuse("another universe than the standing one");
        const EVROverlayError error = place(handle, VROverlayTransform_Projection, *pose);
        // Unlike the others, this one is given from the room to the overlay.
        change(handle, [&](Overlay& it) {
            return it.pose = glm::inverse(it.pose), it.projection = *sides, it.projection_eye = eye, true;
        });
        return error;
    }

    EVROverlayError WaitFrameSync(uint32_t milliseconds) override {
        require(milliseconds > 0, "WaitFrameSync is given time to wait");
        if (connection().severed) return VROverlayError_RequestFailed;
        std::this_thread::sleep_for(frame_period);
        return VROverlayError_None;
    }

    bool PollNextOverlayEvent(VROverlayHandle_t handle, VREvent_t* event, uint32_t size) override {
        require(size == sizeof *event, "PollNextOverlayEvent is told the event's size");
        Overlay& overlay = connection().overlays.at(handle);
        if (overlay.events.empty() || !overlay.takes_mouse) return false;
        *event = overlay.events.front();
        overlay.events.pop_front();
        return event->eventType != VREvent_ScrollDiscrete ||
               (overlay.flags & VROverlayFlags_SendVRDiscreteScrollEvents) != 0;
    }

    TrackedDeviceIndex_t GetPrimaryDashboardDevice() override { return world().dashboard_device; }
    const char* GetOverlayErrorNameFromEnum(EVROverlayError /*error*/) override { return "VROverlayError"; }

    VROverlayHandle_t last_handle = k_ulOverlayHandleInvalid;
};

}  // namespace

IVRCompositor* compositor() {
    static Compositor one;
    return &one;
}

IVROverlay* overlays() {
    static Overlays one;
    return &one;
}

void reset_compositor() {
    if (frames.vulkan) use_queue("VR_Shutdown");
    frames = {};
}

}  // namespace steamvr
