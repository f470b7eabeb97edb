#pragma once

#include <openvr.h>

namespace steamvr {

/// "IVRClientCore_003", which Valve's library calls and the public header leaves out. Only the order matters.
struct ClientCore {  // NOLINT(cppcoreguidelines-virtual-class-destructor): that would add to the order.
    virtual vr::EVRInitError init(vr::EVRApplicationType type, const char* reserved) = 0;
    virtual void clean_up() = 0;
    virtual vr::EVRInitError check_interface(const char* version) = 0;
    virtual void* get_interface(const char* name, vr::EVRInitError* error) = 0;
    virtual bool is_headset_present() = 0;
    virtual const char* describe_error(vr::EVRInitError error) = 0;
    virtual const char* name_error(vr::EVRInitError error) = 0;
};

}  // namespace steamvr

// NOLINTNEXTLINE(readability-identifier-naming): Valve's library looks for this name.
extern "C" void* VRClientCoreFactory(const char* version, int* error);
