#include "runtime/openxr/loader.hpp"

#include <string_view>

#include "platform/shared_library.hpp"

namespace vergence::detail::openxr {

#ifdef VERGENCE_OPENXR_LOADER

namespace {

const Result<SharedLibrary>& loader() {
    // Never destroyed, since a program's global session may end at exit.
    static const auto* const opened = new Result<SharedLibrary>(SharedLibrary::open(VERGENCE_OPENXR_LOADER));
    return *opened;
}

}  // namespace

Result<> open_loader() {
    if (loader()) return {};
    return fail(ErrorCode::no_runtime, "the OpenXR loader cannot be opened (" + loader().error().message +
                                           "); install it: on Debian, libopenxr-loader1");
}

PFN_xrVoidFunction loader_function(const char* name) {
    return loader() ? reinterpret_cast<PFN_xrVoidFunction>(loader()->find(name)) : nullptr;
}

#else

Result<> open_loader() { return {}; }

PFN_xrVoidFunction loader_function(const char* name) {
#define VERGENCE_XR_MATCH(function) \
    if (std::string_view(name) == #function) return reinterpret_cast<PFN_xrVoidFunction>(&::function);
    VERGENCE_XR_FUNCTIONS(VERGENCE_XR_MATCH)
#ifdef XR_VERSION_1_1
    VERGENCE_XR_MATCH(xrLocateSpaces)
#endif
#undef VERGENCE_XR_MATCH
    return nullptr;
}

#endif

}  // namespace vergence::detail::openxr
