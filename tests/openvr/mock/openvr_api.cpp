#include <cstdlib>

#include "openvr/mock/client_core.hpp"
#include "openvr/mock/parts.hpp"

// Stands in for Valve's openvr_api.dll, which no package has. As that does, it passes each call on to the runtime.
namespace vr {
namespace {

steamvr::ClientCore& core() {
    int error = 0;
    return *static_cast<steamvr::ClientCore*>(VRClientCoreFactory("IVRClientCore_003", &error));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the declarations are Valve's.
uint32_t VR_GetInitToken() { return 1; }
bool VR_IsRuntimeInstalled() { return true; }
bool VR_IsHmdPresent() { return core().is_headset_present(); }
void VR_ShutdownInternal() { core().clean_up(); }
bool VR_IsInterfaceVersionValid(const char* version) { return core().check_interface(version) == VRInitError_None; }
void* VR_GetGenericInterface(const char* version, EVRInitError* error) { return core().get_interface(version, error); }

uint32_t VR_InitInternal2(EVRInitError* error, EVRApplicationType type, const char* reserved) {
    *error = core().init(type, reserved);
    return 1;
}

const char* VR_GetVRInitErrorAsEnglishDescription(EVRInitError error) {
    return error == VRInitError_Compositor_Failed ? "Compositor failed to initialize (400)" : "another error";
}

bool VR_GetRuntimePath(char* buffer, uint32_t size, uint32_t* needed) {
    const char* const folder = std::getenv("VR_OVERRIDE");
    *needed = steamvr::give_text(folder != nullptr ? folder : "", buffer, size);
    return *needed <= size;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace vr
