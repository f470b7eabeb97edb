#include "openxr/acts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>

#include <gtest/gtest.h>

namespace test::act {
namespace {

// From the registry, and not from the library, so that its copies are checked.
constexpr XrStructureType structure(int extension, int offset) {
    return static_cast<XrStructureType>(1'000'000'000 + (extension - 1) * 1000 + offset);
}
constexpr int user_presence = 471;
constexpr int data_source = 429;

struct PresenceEvent {
    XrStructureType type = structure(user_presence, 0);
    const void* next = nullptr;
    XrSession session = XR_NULL_HANDLE;
    XrBool32 is_present = XR_FALSE;
};

struct PresenceProperties : XrBaseOutStructure {
    XrBool32 supported;
};

struct SourceInfo : XrBaseOutStructure {
    std::uint32_t count;
    const std::int32_t* sources;
};

struct SourceState : XrBaseOutStructure {
    XrBool32 is_active;
    std::int32_t source;
};

/// Takes it out of a chain, which Monado and the validation layer would not understand. Null if it is not there.
template <class Link>
Link* unlink(void* head, XrStructureType type) {
    for (auto* link = static_cast<XrBaseOutStructure*>(head); link->next != nullptr; link = link->next) {
        if (link->next->type == type) return reinterpret_cast<Link*>(std::exchange(link->next, link->next->next));
    }
    return nullptr;
}

template <class Item>
XrResult list(std::span<const Item> all, std::uint32_t capacity, std::uint32_t* count, Item* items) {
    *count = static_cast<std::uint32_t>(all.size());
    if (capacity != 0) std::ranges::copy(all, items);
    return XR_SUCCESS;
}

void accept_profiles(const std::vector<std::string_view>& profiles) {
    ADD_TO_XR(xrSuggestInteractionProfileBindings, [=](auto real, XrInstance instance, auto info) {
        const std::string profile = text_of(instance, info->interactionProfile);
        const bool is_acted = std::ranges::any_of(profiles, [&](auto end) { return profile.ends_with(end); });
        return is_acted ? XR_SUCCESS : real(instance, info);
    });
}

/// It is bound to the grip, and its space moved.
void palm_component(std::string_view component) {
    const auto palm = std::make_shared<XrAction>();
    ADD_TO_XR(xrSuggestInteractionProfileBindings, [=](auto real, XrInstance instance, auto info) {
        std::vector bindings(info->suggestedBindings, info->suggestedBindings + info->countSuggestedBindings);
        for (XrActionSuggestedBinding& binding : bindings) {
            std::string path = text_of(instance, binding.binding);
            if (!path.ends_with(component)) continue;
            path.replace(path.size() - component.size(), component.size(), "/input/grip/pose");
            xrStringToPath(instance, path.c_str(), &binding.binding);
            *palm = binding.action;
        }
        XrInteractionProfileSuggestedBinding changed = *info;
        changed.suggestedBindings = bindings.data();
        return real(instance, &changed);
    });
    ADD_TO_XR(xrCreateActionSpace, [=](auto real, auto session, auto info, auto space) {
        XrActionSpaceCreateInfo moved = *info;
        if (info->action == *palm) moved.poseInActionSpace.position.x = palm_offset;
        return real(session, &moved, space);
    });
}

}  // namespace

std::string text_of(XrInstance instance, XrPath path) {
    std::array<char, XR_MAX_PATH_LENGTH> buffer{};
    std::uint32_t length = 0;
    EXPECT_EQ(xrPathToString(instance, path, buffer.size(), &length, buffer.data()), XR_SUCCESS);
    return buffer.data();
}

void name(std::string_view runtime, XrVersion version) {
    ADD_TO_XR(xrGetInstanceProperties, [=](auto real, auto instance, XrInstanceProperties* properties) {
        const XrResult result = real(instance, properties);
        properties->runtimeName[runtime.copy(properties->runtimeName, runtime.size())] = '\0';
        properties->runtimeVersion = version;
        return result;
    });
}

void offer(std::string_view extension) {
    ADD_TO_XR(xrEnumerateInstanceExtensionProperties,
              [=](auto real, auto layer, auto capacity, auto count, auto items) {
                  const XrResult result = real(layer, capacity, count, items);
                  if (XR_FAILED(result)) return result;
                  if (capacity != 0) extension.copy(items[*count].extensionName, extension.size());
                  ++*count;
                  return result;
              });
    ADD_TO_XR(xrCreateInstance, [=](auto real, const XrInstanceCreateInfo* info, auto instance) {
        std::vector names(info->enabledExtensionNames, info->enabledExtensionNames + info->enabledExtensionCount);
        std::erase(names, extension);
        XrInstanceCreateInfo without = *info;
        without.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
        without.enabledExtensionNames = names.data();
        return real(&without, instance);
    });
}

void hide(std::string_view extension) {
    ADD_TO_XR(xrEnumerateInstanceExtensionProperties,
              [=](auto real, auto layer, auto capacity, auto count, auto items) {
                  const XrResult result = real(layer, capacity, count, items);
                  for (XrExtensionProperties& item : std::span(items, capacity)) {
                      if (item.extensionName == extension) item.extensionName[0] = '\0';
                  }
                  return result;
              });
}

void openxr_1_1() {
    Spy::set_loader_has_1_1(true);
    ADD_TO_XR(xrCreateInstance, [](auto real, const XrInstanceCreateInfo* info, auto instance) {
        XrInstanceCreateInfo older = *info;
        older.applicationInfo.apiVersion = XR_MAKE_VERSION(1, 0, 0);
        return real(&older, instance);
    });
    palm_component("/input/grip_surface/pose");
    accept_profiles({"meta/touch_pro_controller", "meta/touch_plus_controller", "meta/touch_controller_rift_cv1",
                     "meta/touch_controller_quest_1_rift_s", "meta/touch_controller_quest_2"});
}

void palm_pose_extension() {
    offer("XR_EXT_palm_pose");
    palm_component("/input/palm_ext/pose");
}

void steam_frame_controller() {
    offer("XR_VALVE_frame_controller_interaction");
    accept_profiles({"valve/frame_controller_valve"});
}

void alpha_blending() {
    ADD_TO_XR(xrEnumerateEnvironmentBlendModes, [](auto, auto, auto, auto, auto... arguments) {
        constexpr std::array modes{XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND, XR_ENVIRONMENT_BLEND_MODE_OPAQUE};
        return list<XrEnvironmentBlendMode>(modes, arguments...);
    });
    ADD_TO_XR(xrEndFrame, [](auto real, auto session, const XrFrameEndInfo* info) {
        XrFrameEndInfo opaque = *info;
        opaque.environmentBlendMode = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
        return real(session, &opaque);
    });
}

void refresh_rates(const std::vector<float>& hertz) {
    ADD_TO_XR(xrEnumerateDisplayRefreshRatesFB,
              [=](auto, auto, auto... arguments) { return list<float>(hertz, arguments...); });
    ADD_TO_XR(xrRequestDisplayRefreshRateFB, [=](auto, auto, float wanted) {
        if (std::ranges::count(hertz, wanted) == 0) return XR_ERROR_DISPLAY_REFRESH_RATE_UNSUPPORTED_FB;
        Spy::post(XrEventDataDisplayRefreshRateChangedFB{.type = XR_TYPE_EVENT_DATA_DISPLAY_REFRESH_RATE_CHANGED_FB,
                                                         .toDisplayRefreshRate = wanted});
        return XR_SUCCESS;
    });
}

void eye_tracker() {
    ADD_TO_XR(xrGetSystemProperties, [](auto real, auto instance, auto system, XrSystemProperties* properties) {
        if (auto* const eyes = unlink<XrSystemEyeGazeInteractionPropertiesEXT>(
                properties, XR_TYPE_SYSTEM_EYE_GAZE_INTERACTION_PROPERTIES_EXT))
            eyes->supportsEyeGazeInteraction = XR_TRUE;
        return real(instance, system, properties);
    });
    const auto gaze = std::make_shared<XrAction>();
    ADD_TO_XR(xrSuggestInteractionProfileBindings, [=](auto real, XrInstance instance, auto info) {
        const XrResult result = real(instance, info);
        if (result == XR_SUCCESS && text_of(instance, info->suggestedBindings->binding).starts_with("/user/eyes_ext"))
            *gaze = info->suggestedBindings->action;
        return result;
    });
    ADD_TO_XR(xrCreateActionSpace, [=](auto real, auto session, auto info, auto space) {
        if (info->action != *gaze) return real(session, info, space);
        *gaze = XR_NULL_HANDLE;
        const XrReferenceSpaceCreateInfo left{XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                              nullptr,
                                              XR_REFERENCE_SPACE_TYPE_VIEW,
                                              {{0, std::sqrt(0.5F), 0, std::sqrt(0.5F)}}};
        return xrCreateReferenceSpace(session, &left, space);
    });
}

void post_presence(bool is_present) { Spy::post(PresenceEvent{.is_present = is_present ? 1U : 0U}); }

void presence_sensor() {
    offer("XR_EXT_user_presence");
    ADD_TO_XR(xrGetSystemProperties, [](auto real, auto instance, auto system, XrSystemProperties* properties) {
        if (auto* const presence = unlink<PresenceProperties>(properties, structure(user_presence, 1)))
            presence->supported = XR_TRUE;
        return real(instance, system, properties);
    });
    ADD_TO_XR(xrBeginSession, [](auto real, auto... arguments) {
        post_presence(true);
        return real(arguments...);
    });
}

void joint_sources() {
    offer("XR_EXT_hand_tracking_data_source");
    ADD_TO_XR(xrCreateHandTrackerEXT, [](auto real, auto session, auto info, auto tracker) {
        XrHandTrackerCreateInfoEXT plain = *info;
        if (const auto* const asked = unlink<SourceInfo>(&plain, structure(data_source, 0))) {
            EXPECT_EQ(std::vector(asked->sources, asked->sources + asked->count), std::vector({1, 2}));
        }
        return real(session, &plain, tracker);
    });
    ADD_TO_XR(xrLocateHandJointsEXT, [](auto real, auto tracker, auto info, XrHandJointLocationsEXT* joints) {
        auto* const state = unlink<SourceState>(joints, structure(data_source, 1));
        const XrResult result = real(tracker, info, joints);
        if (state != nullptr) {
            state->is_active = joints->isActive;
            state->source = 1;
        }
        return result;
    });
}

void joints_from_controllers() {
    struct Hands {
        std::map<XrHandTrackerEXT, std::size_t> of_tracker;
        std::array<XrPath, 2> paths{};
        std::array<bool, 2> holds{};
    };
    const auto hands = std::make_shared<Hands>();
    ADD_TO_XR(xrCreateSession, [=](auto real, XrInstance instance, auto... rest) {
        xrStringToPath(instance, "/user/hand/left", &hands->paths.front());
        xrStringToPath(instance, "/user/hand/right", &hands->paths.back());
        hands->holds = {};
        return real(instance, rest...);
    });
    ADD_TO_XR(xrCreateHandTrackerEXT, [=](auto real, auto session, auto info, XrHandTrackerEXT* tracker) {
        const XrResult result = real(session, info, tracker);
        hands->of_tracker[*tracker] = info->hand == XR_HAND_LEFT_EXT ? 0 : 1;
        return result;
    });
    ADD_TO_XR(xrGetActionStatePose, [=](auto real, auto session, auto info, XrActionStatePose* state) {
        const XrResult result = real(session, info, state);
        for (std::size_t hand = 0; hand < 2; ++hand) {
            if (info->subactionPath == hands->paths[hand]) hands->holds[hand] = state->isActive != XR_FALSE;
        }
        return result;
    });
    ADD_TO_XR(xrLocateHandJointsEXT, [=](auto real, auto tracker, auto info, XrHandJointLocationsEXT* joints) {
        auto* const state = static_cast<SourceState*>(joints->next);
        const XrResult result = real(tracker, info, joints);
        if (joints->isActive != XR_FALSE || !hands->holds[hands->of_tracker.at(tracker)]) return result;
        joints->isActive = XR_TRUE;
        constexpr XrSpaceLocationFlags valid =
            XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
        std::fill_n(joints->jointLocations, joints->jointCount,
                    XrHandJointLocationEXT{valid, {{0, 0, 0, 1}, {0, -0.3F, -0.5F}}, 0.01F});
        if (state != nullptr) {
            state->is_active = XR_TRUE;
            state->source = 2;
        }
        return result;
    });
}

void post_state(XrSessionState state) {
    Spy::post(XrEventDataSessionStateChanged{.type = XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, .state = state});
}

void edit_layers(const std::function<void(std::span<XrCompositionLayerBaseHeader*>)>& edit) {
    ADD_TO_XR(xrEndFrame, [=](auto real, auto session, const XrFrameEndInfo* info) {
        edit({const_cast<XrCompositionLayerBaseHeader**>(info->layers), info->layerCount});
        return real(session, info);
    });
}

void for_each_image(XrCompositionLayerBaseHeader& layer, const std::function<void(XrSwapchainSubImage&)>& visit) {
    if (layer.type == XR_TYPE_COMPOSITION_LAYER_QUAD) visit(reinterpret_cast<XrCompositionLayerQuad&>(layer).subImage);
    if (layer.type == XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR)
        visit(reinterpret_cast<XrCompositionLayerCylinderKHR&>(layer).subImage);
    if (layer.type != XR_TYPE_COMPOSITION_LAYER_PROJECTION) return;
    const auto& projection = reinterpret_cast<XrCompositionLayerProjection&>(layer);
    for (const XrCompositionLayerProjectionView& view : std::span(projection.views, projection.viewCount)) {
        visit(const_cast<XrSwapchainSubImage&>(view.subImage));
        if (const auto* const depth = static_cast<const XrCompositionLayerDepthInfoKHR*>(view.next))
            visit(const_cast<XrSwapchainSubImage&>(depth->subImage));
    }
}

}  // namespace test::act
