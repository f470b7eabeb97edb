#include "openxr/personalities.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <thread>

#include <GL/gl.h>
#include <gtest/gtest.h>
#include <vulkan/vulkan_core.h>

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

#include "openxr/acts.hpp"

namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;

/// What the acts know of the current session.
struct Known {
    bool has_graphics = false;
    VkQueue queue = VK_NULL_HANDLE;  ///< Null for OpenGL.
    int frames_waited = 0;
    int frames_ended = 0;
    std::map<XrSwapchain, std::int32_t> heights;

    bool is_opengl() const { return has_graphics && queue == VK_NULL_HANDLE; }
};

Known known;

void keep_track() {
    ADD_TO_XR(xrCreateSession, [](auto real, auto instance, const XrSessionCreateInfo* info, auto session) {
        known = {};
        for (auto* link = static_cast<const XrBaseInStructure*>(info->next); link != nullptr; link = link->next) {
            known.has_graphics = link->type != XR_TYPE_SESSION_CREATE_INFO_OVERLAY_EXTX;
            if (link->type != XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR) continue;
            const auto& vulkan = *reinterpret_cast<const XrGraphicsBindingVulkanKHR*>(link);
            vkGetDeviceQueue(vulkan.device, vulkan.queueFamilyIndex, vulkan.queueIndex, &known.queue);
        }
        return real(instance, info, session);
    });
    ADD_TO_XR(xrCreateSwapchain, [](auto real, auto session, auto info, XrSwapchain* swapchain) {
        const XrResult result = real(session, info, swapchain);
        known.heights[*swapchain] = static_cast<std::int32_t>(info->height);
        return result;
    });
    ADD_TO_XR(xrWaitFrame, [](auto real, auto... arguments) { return ++known.frames_waited, real(arguments...); });
    ADD_TO_XR(xrEndFrame, [](auto real, auto... arguments) { return ++known.frames_ended, real(arguments...); });
}

void count_opengl_rectangles_from_the_top() {
    act::edit_layers([](auto layers) {
        for (auto* const layer : layers.first(known.is_opengl() ? layers.size() : 0)) {
            act::for_each_image(*layer, [](XrSwapchainSubImage& image) {
                auto& [offset, extent] = image.imageRect;
                offset.y = known.heights.at(image.swapchain) - offset.y - extent.height;
            });
        }
    });
}

void leave_opengl_errors_and_fail_on_them() {
    const auto unless_one_is_pending = [](auto real, auto... arguments) {
        return known.is_opengl() && glGetError() != GL_NO_ERROR ? XR_ERROR_RUNTIME_FAILURE : real(arguments...);
    };
    ADD_TO_XR(xrCreateSwapchain, unless_one_is_pending);
    ADD_TO_XR(xrAcquireSwapchainImage, unless_one_is_pending);
    ADD_TO_XR(xrWaitSwapchainImage, unless_one_is_pending);
    ADD_TO_XR(xrReleaseSwapchainImage, unless_one_is_pending);
    ADD_TO_XR(xrEndFrame, [](auto real, auto... arguments) {
        const XrResult result = real(arguments...);
        if (known.is_opengl()) glEnable(0);
        return result;
    });
}

void mishandle_arrays_and_lack_opengl_formats() {
    ADD_TO_XR(xrCreateSwapchain, [](auto real, auto session, auto info, auto swapchain) {
        return known.is_opengl() && info->arraySize > 1 ? XR_ERROR_FEATURE_UNSUPPORTED : real(session, info, swapchain);
    });
    act::edit_layers([](auto layers) {
        for (auto* const layer : layers) {
            act::for_each_image(*layer, [](XrSwapchainSubImage& image) {
                EXPECT_EQ(image.imageArrayIndex, 0U) << "SteamVR would read this layer in the wrong layout";
            });
        }
    });
    ADD_TO_XR(xrEnumerateSwapchainFormats, [](auto real, auto session, auto capacity, auto count, auto formats) {
        const XrResult result = real(session, capacity, count, formats);
        const auto is_kept = [](std::int64_t format) {
            return format == GL_DEPTH_COMPONENT16 || format == GL_DEPTH_COMPONENT32F || !known.is_opengl();
        };
        std::ranges::replace_if(std::span(formats, capacity), std::not_fn(is_kept), GL_SRGB8_ALPHA8);
        return result;
    });
}

/// A negative display time, a period of years, and a refused time.
void stumble_in_the_first_frames() {
    ADD_TO_XR(xrWaitFrame, [](auto real, auto session, auto info, XrFrameState* state) {
        const XrResult result = real(session, info, state);
        if (known.frames_waited == 1) state->predictedDisplayTime = -state->predictedDisplayTime;
        if (known.frames_waited == 2) state->predictedDisplayPeriod = Duration(std::chrono::years(3)).count();
        if (known.frames_waited == 2) Spy::fail_next("xrLocateSpace", XR_ERROR_TIME_INVALID);
        return result;
    });
}

void draw_quads_over_the_first_projection() {
    act::edit_layers([](auto layers) {
        const auto first =
            std::ranges::find(layers, XR_TYPE_COMPOSITION_LAYER_PROJECTION, &XrCompositionLayerBaseHeader::type);
        if (first != layers.end()) std::rotate(layers.begin(), first, first + 1);
    });
}

/// Monado's LOCAL stays 1.6 m above its floor.
void recenter_the_stage_too() {
    ADD_TO_XR(xrCreateReferenceSpace, [](auto real, auto session, auto info, auto space) {
        const XrReferenceSpaceCreateInfo under_local{
            info->type, nullptr, XR_REFERENCE_SPACE_TYPE_LOCAL, {{0, 0, 0, 1}, {0, -1.6F, 0}}};
        return real(session, info->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_STAGE ? &under_local : info, space);
    });
    ADD_TO_XR(xrPollEvent, [](auto real, auto instance, XrEventDataBuffer* event) {
        const XrResult result = real(instance, event);
        if (result != XR_SUCCESS || event->type != XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) return result;
        auto change = *reinterpret_cast<XrEventDataReferenceSpaceChangePending*>(event);
        change.referenceSpaceType = XR_REFERENCE_SPACE_TYPE_STAGE;
        Spy::post(change);
        return result;
    });
}

/// An Index reads a full grip and a little force from fingers that only rest on it.
void rest_fingers_on_the_grip() {
    const auto least = std::make_shared<std::map<XrAction, float>>();
    ADD_TO_XR(xrSuggestInteractionProfileBindings, [=](auto real, XrInstance instance, auto info) {
        if (!act::text_of(instance, info->interactionProfile).ends_with("index_controller"))
            return real(instance, info);
        least->clear();
        for (auto [action, path] : std::span(info->suggestedBindings, info->countSuggestedBindings)) {
            if (act::text_of(instance, path).ends_with("squeeze/value")) (*least)[action] = 1.0F;
            if (act::text_of(instance, path).ends_with("squeeze/force")) (*least)[action] = 0.1F;
        }
        return real(instance, info);
    });
    ADD_TO_XR(xrGetActionStateFloat, [=](auto real, auto session, auto info, XrActionStateFloat* state) {
        const XrResult result = real(session, info, state);
        if (least->contains(info->action)) state->currentState = std::max(state->currentState, least->at(info->action));
        return result;
    });
}

void act_as_steamvr() {
    act::name("SteamVR/OpenXR", XR_MAKE_VERSION(2, 12, 9));
    act::openxr_1_1();
    act::palm_pose_extension();
    act::steam_frame_controller();
    act::presence_sensor();
    act::eye_tracker();
    act::joint_sources();
    act::joints_from_controllers();
    act::hide(XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME);
    act::hide("XR_KHR_convert_timespec_time");
    count_opengl_rectangles_from_the_top();
    leave_opengl_errors_and_fail_on_them();
    mishandle_arrays_and_lack_opengl_formats();
    stumble_in_the_first_frames();
    draw_quads_over_the_first_projection();
    recenter_the_stage_too();
    rest_fingers_on_the_grip();
    // With no headset it is this call that fails, and not `xrGetSystem`.
    ADD_TO_XR(xrCreateInstance, [](auto real, auto... arguments) {
        const XrResult result = real(arguments...);
        return result == XR_ERROR_RUNTIME_FAILURE ? XR_ERROR_INITIALIZATION_FAILED : result;
    });
}

/// WiVRn is built on Monado, so its wait inside `xrAcquireSwapchainImage` and its recentering of LOCAL alone are real.
void act_as_wivrn() {
    act::name("WiVRn", XR_MAKE_VERSION(25, 1, 0));
    act::openxr_1_1();
    act::palm_pose_extension();
    act::presence_sensor();
    act::eye_tracker();
    act::alpha_blending();
    act::refresh_rates({72, 90, 120});
    // It says nothing until the headset has connected.
    ADD_TO_XR(xrCreateInstance, [frame_thread = std::this_thread::get_id()](auto real, auto... arguments) {
        EXPECT_NE(std::this_thread::get_id(), frame_thread) << "WiVRn may never return from this call";
        std::this_thread::sleep_for(100ms);
        return real(arguments...);
    });
}

void stay_ready_until_a_frame_ends() {
    const auto held = std::make_shared<std::vector<XrSessionState>>();
    const auto is_early = [] { return known.has_graphics && known.frames_ended == 0; };
    ADD_TO_XR(xrPollEvent, [=](auto real, auto instance, XrEventDataBuffer* event) {
        for (;; *event = {XR_TYPE_EVENT_DATA_BUFFER}) {
            const XrResult result = real(instance, event);
            if (result != XR_SUCCESS || event->type != XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) return result;
            const XrSessionState state = reinterpret_cast<XrEventDataSessionStateChanged*>(event)->state;
            if (state == XR_SESSION_STATE_READY) held->clear();
            if (!is_early() || state <= XR_SESSION_STATE_READY || state > XR_SESSION_STATE_FOCUSED) return result;
            held->push_back(state);
        }
    });
    ADD_TO_XR(xrWaitFrame, [=](auto real, auto session, auto info, XrFrameState* state) {
        const XrResult result = real(session, info, state);
        if (is_early()) state->shouldRender = XR_FALSE;
        return result;
    });
    ADD_TO_XR(xrEndFrame, [=](auto real, auto... arguments) {
        std::ranges::for_each(std::exchange(*held, {}), act::post_state);
        return real(arguments...);
    });
}

void act_as_virtual_desktop() {
    act::name("VirtualDesktopXR", XR_MAKE_VERSION(1, 0, 10));
    act::openxr_1_1();
    act::palm_pose_extension();
    act::eye_tracker();
    act::joint_sources();
    stay_ready_until_a_frame_ends();
    ADD_TO_XR(xrEnumerateSwapchainImages, [](auto real, auto... arguments) {
        if (known.queue != VK_NULL_HANDLE) vkQueueSubmit(known.queue, 0, nullptr, VK_NULL_HANDLE);
        return real(arguments...);
    });
    // Monado's images can be viewed in another format even when that was not asked for.
    ADD_TO_XR(xrCreateSwapchain, [](auto real, auto session, auto info, auto swapchain) {
        EXPECT_TRUE(known.is_opengl() || (info->usageFlags & XR_SWAPCHAIN_USAGE_MUTABLE_FORMAT_BIT) == 0)
            << "VirtualDesktopXR would drop this bit";
        return real(session, info, swapchain);
    });
    act::edit_layers([](auto layers) {
        for (const auto* const layer : layers) {
            if (layer->type != XR_TYPE_COMPOSITION_LAYER_PROJECTION) continue;
            const auto* const depth = static_cast<const XrCompositionLayerDepthInfoKHR*>(
                reinterpret_cast<const XrCompositionLayerProjection*>(layer)->views->next);
            EXPECT_TRUE(depth == nullptr || std::isfinite(depth->nearZ * depth->farZ / (depth->farZ - depth->nearZ)));
        }
    });
}

class Personality final : public Room {
public:
    explicit Personality(void (*act)()) {
        Spy::reset();
        keep_track();
        act();
    }
    ~Personality() override { Spy::reset(); }

    void choose(SessionOptions& options) const override { monado_->choose(options); }
    void move(Role role, const Motion& motion) override { monado_->move(role, motion); }
    void set_connected(Hand hand, bool connected) override { monado_->set_connected(hand, connected); }
    void set_trigger(Hand hand, float travel) override { monado_->set_trigger(hand, travel); }
    void set_eye_distance(float metres) override { monado_->set_eye_distance(metres); }
    void recenter() override { monado_->recenter(); }
    void kill_runtime() override { monado_->kill_runtime(); }
    void start_runtime() override { monado_->start_runtime(); }
    Pixels look() override { return monado_->look(); }

private:
    std::unique_ptr<Room> monado_ = monado_room();
};

}  // namespace

std::unique_ptr<Room> steamvr_personality() { return std::make_unique<Personality>(act_as_steamvr); }
std::unique_ptr<Room> wivrn_personality() { return std::make_unique<Personality>(act_as_wivrn); }
std::unique_ptr<Room> virtual_desktop_personality() { return std::make_unique<Personality>(act_as_virtual_desktop); }

}  // namespace test
