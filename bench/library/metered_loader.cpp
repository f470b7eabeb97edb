// Vergence asks the OpenXR loader's own file for its functions, which would go past a preloaded frame_meter.

#include <string_view>

#include <dlfcn.h>

// The linker sends calls here; see CMakeLists.txt.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __real_dlsym(void* library, const char* name);
extern "C" void* __wrap_dlsym(void* library, const char* name) {
    return __real_dlsym(std::string_view(name).starts_with("xr") ? RTLD_DEFAULT : library, name);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
