#include <cstdio>

#include "openxr/spy.hpp"

namespace {

const bool is_listening = [] {
    REPLACE_XR(xrApplyHapticFeedback, [](auto real, auto... arguments) {
        const XrResult result = real(arguments...);
        if (result == XR_SUCCESS) std::puts("vibrates");
        std::fflush(stdout);
        return result;
    });
    return true;
}();

}  // namespace
