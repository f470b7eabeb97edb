#include "runtime/openvr/openvr_runtime.hpp"

// For a build without OpenVR.
namespace vergence::detail::openvr {

bool may_be_installed() { return false; }

Result<> check_available() {
    return fail(ErrorCode::no_runtime,
                "this program was built without OpenVR; use OpenXR, or build it with VERGENCE_OPENVR on");
}

Result<std::unique_ptr<Runtime>> make_runtime(const RuntimeOptions& /*options*/) {
    return fail(check_available().error());
}

std::unique_ptr<vulkan::RuntimeNeeds> ask_vulkan_needs() { return nullptr; }

}  // namespace vergence::detail::openvr
