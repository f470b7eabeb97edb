#pragma once

#include <cstdint>

#include <openxr/openxr.h>

/// Extensions that are newer than the oldest headers that we build with. The layouts and numbers are the registry's.
namespace vergence::detail::openxr {

inline constexpr const char* local_floor_extension = "XR_EXT_local_floor";
inline constexpr auto local_floor_space = static_cast<XrReferenceSpaceType>(1000426000);

inline constexpr const char* palm_pose_extension = "XR_EXT_palm_pose";

inline constexpr const char* locate_spaces_extension = "XR_KHR_locate_spaces";

struct SpacesLocateInfo {
    XrStructureType type = static_cast<XrStructureType>(1000471000);
    const void* next = nullptr;
    XrSpace base = XR_NULL_HANDLE;
    XrTime time = 0;
    std::uint32_t count = 0;
    const XrSpace* spaces = nullptr;
};

struct SpaceLocationData {
    XrSpaceLocationFlags flags = 0;
    XrPosef pose{};
};

struct SpaceVelocityData {
    XrSpaceVelocityFlags flags = 0;
    XrVector3f linear{};
    XrVector3f angular{};
};

struct SpaceLocations {
    XrStructureType type = static_cast<XrStructureType>(1000471001);
    void* next = nullptr;
    std::uint32_t count = 0;
    SpaceLocationData* locations = nullptr;
};

struct SpaceVelocities {
    XrStructureType type = static_cast<XrStructureType>(1000471002);
    void* next = nullptr;
    std::uint32_t count = 0;
    SpaceVelocityData* velocities = nullptr;
};

using LocateSpaces = XrResult(XRAPI_PTR*)(XrSession, const SpacesLocateInfo*, SpaceLocations*);

inline constexpr const char* user_presence_extension = "XR_EXT_user_presence";

struct UserPresenceChanged {
    static constexpr auto structure = static_cast<XrStructureType>(1000470000);

    XrStructureType type = structure;
    const void* next = nullptr;
    XrSession session = XR_NULL_HANDLE;  ///< SteamVR leaves it null.
    XrBool32 is_present = XR_FALSE;
};

struct UserPresenceProperties {
    XrStructureType type = static_cast<XrStructureType>(1000470001);
    void* next = nullptr;
    XrBool32 is_supported = XR_FALSE;
};

inline constexpr const char* joint_source_extension = "XR_EXT_hand_tracking_data_source";

// NOLINTNEXTLINE(performance-enum-size): it is OpenXR's.
enum class DataSource : std::int32_t { none = 0, unobstructed = 1, controller = 2 };

struct DataSourceInfo {
    XrStructureType type = static_cast<XrStructureType>(1000428000);
    const void* next = nullptr;
    std::uint32_t count = 0;
    const DataSource* requested = nullptr;
};

struct DataSourceState {
    XrStructureType type = static_cast<XrStructureType>(1000428001);
    void* next = nullptr;
    XrBool32 is_active = XR_FALSE;
    DataSource source = DataSource::none;
};

}  // namespace vergence::detail::openxr
