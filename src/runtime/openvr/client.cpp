#include "runtime/openvr/client.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <optional>

#include <fmt/core.h>

#include "base/text_file.hpp"
#include "base/try.hpp"
#include "platform/openvr_files.hpp"
#include "runtime/openvr/installation.hpp"
#include "runtime/openvr/openvr_runtime.hpp"

static_assert(vr::k_nSteamVRVersionMajor > 1 || vr::k_nSteamVRVersionMinor >= 23, "OpenVR 1.23 or later is needed");

namespace vergence::detail::openvr {
namespace {

/// Valve's openvr_api, which finds the runtime and loads it.
struct Library {
    decltype(&vr::VR_IsRuntimeInstalled) is_runtime_installed = nullptr;
    decltype(&vr::VR_GetRuntimePath) get_runtime_path = nullptr;
    decltype(&vr::VR_IsHmdPresent) is_headset_present = nullptr;
    decltype(&vr::VR_InitInternal2) init = nullptr;
    decltype(&vr::VR_ShutdownInternal) shut_down = nullptr;
    decltype(&vr::VR_IsInterfaceVersionValid) has_interface = nullptr;
    decltype(&vr::VR_GetGenericInterface) get_interface = nullptr;
    decltype(&vr::VR_GetVRInitErrorAsEnglishDescription) describe = nullptr;
};

constexpr const char* unanswered = "SteamVR does not answer";

std::atomic<bool> is_open{false};

Result<Library> load_library() {
    const auto file = open_openvr_library(runtime_folder());
    if (!file) return fail(file.error());
    const auto find = [&]<class Function>(const char* name, Function& function) {
        function = reinterpret_cast<Function>(file->find(name));
        return function != nullptr;
    };
    Library api;
    if (find("VR_IsRuntimeInstalled", api.is_runtime_installed) && find("VR_IsHmdPresent", api.is_headset_present) &&
        find("VR_InitInternal2", api.init) && find("VR_ShutdownInternal", api.shut_down) &&
        find("VR_IsInterfaceVersionValid", api.has_interface) && find("VR_GetGenericInterface", api.get_interface) &&
        find("VR_GetVRInitErrorAsEnglishDescription", api.describe) &&
        find("VR_GetRuntimePath", api.get_runtime_path)) {
        return api;
    }
    return fail(ErrorCode::runtime_too_old, "this openvr_api library is too old; install version 1.23 or later");
}

/// A failure is tried again next time, since the user may have cured it.
Result<Library> library() {
    static std::mutex mutex;
    static std::optional<Library> loaded;
    const std::scoped_lock lock(mutex);
    if (!loaded) VERGENCE_TRY(store(load_library(), loaded));
    return *loaded;
}

Error not_installed() {
    return {ErrorCode::no_runtime, "SteamVR is not installed; install it from Steam, and start it once"};
}

Error headset_missing() { return {ErrorCode::no_headset, "SteamVR finds no headset; plug it in, and switch it on"}; }

/// What went wrong and the cure, without OpenVR's own words.
Error cause_of(vr::EVRInitError error) {
    using enum ErrorCode;
    switch (error) {
    case vr::VRInitError_Init_InstallationNotFound:
    case vr::VRInitError_Init_PathRegistryNotFound:
    case vr::VRInitError_Init_NoConfigPath:
    case vr::VRInitError_Init_NoLogPath: return not_installed();
    case vr::VRInitError_Init_InstallationCorrupt:
    case vr::VRInitError_Init_VRClientDLLNotFound:
    case vr::VRInitError_Init_FileNotFound:
    case vr::VRInitError_Init_FactoryNotFound:
        return {no_runtime, "SteamVR's files are damaged or cannot be loaded; have Steam verify them"};
    case vr::VRInitError_Init_InterfaceNotFound:
    case vr::VRInitError_Init_InvalidInterface:
    case vr::VRInitError_Driver_RuntimeOutOfDate: return {runtime_too_old, "SteamVR is too old; update it in Steam"};
    case vr::VRInitError_Init_HmdNotFound:
    case vr::VRInitError_Init_HmdNotFoundPresenceFailed:
    case vr::VRInitError_Init_HmdDriverIdIsNone:
    case vr::VRInitError_Driver_HmdDisplayNotFound:
    case vr::VRInitError_Driver_WirelessHmdNotConnected: return headset_missing();
    case vr::VRInitError_Driver_HmdInUse:
        return {no_headset, "another runtime is using the headset; close that one, then start SteamVR"};
    case vr::VRInitError_Init_NoServerForBackgroundApp:
    case vr::VRInitError_IPC_ServerInitFailed:
    case vr::VRInitError_IPC_ConnectFailed:
    case vr::VRInitError_IPC_ConnectFailedAfterMultipleAttempts:
    case vr::VRInitError_IPC_ConnectFailedAfterTargetExited:
        return {no_runtime, "SteamVR is not running; start it from Steam"};
    case vr::VRInitError_Init_VRServiceStartupFailed:  // What xrizer says when no OpenXR runtime is running.
        return {no_runtime,
                "the VR service (SteamVR, Monado or WiVRn) is not running; start it, and connect the headset"};
    case vr::VRInitError_Init_InvalidApplicationType:
        return {missing_interface, "this OpenVR runtime takes no overlay programs; use SteamVR, or OpenXR on Monado"};
    case vr::VRInitError_Init_AnotherAppLaunching:
    case vr::VRInitError_Init_ShuttingDown:
    case vr::VRInitError_Init_RebootingBusy:
    case vr::VRInitError_Init_FirmwareUpdateBusy:
    case vr::VRInitError_Init_FirmwareRecoveryBusy:
    case vr::VRInitError_Init_USBServiceBusy: return {no_runtime, "SteamVR is busy; try again in a moment"};
    case vr::VRInitError_Init_InitCanceledByUser: return {runtime_failed, "the start was cancelled in SteamVR"};
    default: return {runtime_failed, "SteamVR could not start; see its status window, and restart it"};
    }
}

Error explain(const Library& api, vr::EVRInitError error) {
    Error cause = cause_of(error);
    if (const char* words = api.describe(error)) cause.message += fmt::format(" [{}]", words);
    return cause;
}

/// It gives SteamVR's version as its own, so only its folder tells.
bool runtime_is_xrizer(const Library& api) {
    std::array<char, 4096> folder{};
    std::uint32_t needed = 0;
    return api.get_runtime_path(folder.data(), folder.size(), &needed) &&
           lower_case(folder.data()).find("xrizer") != std::string::npos;
}

template <class Table>
Result<> get(const Library& api, const char* version, Table*& functions) {
    if (!api.has_interface(version)) {
        return fail(ErrorCode::runtime_too_old,
                    fmt::format("SteamVR is too old, since it lacks {}; update it in Steam", version));
    }
    vr::EVRInitError error = vr::VRInitError_None;
    functions = static_cast<Table*>(api.get_interface(fmt::format("FnTable:{}", version).c_str(), &error));
    return functions != nullptr ? Result<>{} : fail(explain(api, error));
}

}  // namespace

Error no_answer() { return {ErrorCode::runtime_failed, unanswered}; }
bool is_no_answer(const Error& error) { return error.message == unanswered; }

Result<> check_available() {
    if (!may_be_installed()) return fail(not_installed());
    const auto api = library();
    if (!api) return fail(api.error());
    if (!api->is_runtime_installed()) return fail(not_installed());
    if (!api->is_headset_present()) return fail(headset_missing());
    return {};
}

Result<std::unique_ptr<Client>> Client::open(vr::EVRApplicationType type, Use use) {
    if (!may_be_installed()) return fail(not_installed());
    const auto api = library();
    if (!api) return fail(api.error());
    if (is_open.exchange(true))
        return fail(ErrorCode::call_order, "a process can have only one OpenVR session; close the other one first");

    vr::EVRInitError error = vr::VRInitError_None;
    api->init(&error, type, nullptr);
    if (error != vr::VRInitError_None) {
        is_open = false;
        return fail(explain(*api, error));
    }
    auto client = std::make_unique<Client>();
    VERGENCE_TRY(get(*api, vr::IVRSystem_Version, client->system));
    if (use == Use::drawing) {
        VERGENCE_TRY(get(*api, vr::IVRCompositor_Version, client->compositor));
        VERGENCE_TRY(get(*api, vr::IVROverlay_Version, client->overlay));
    }
    VERGENCE_TRY(get(*api, vr::IVRInput_Version, client->input));
    VERGENCE_TRY(get(*api, vr::IVRChaperone_Version, client->chaperone));
    client->is_xrizer = runtime_is_xrizer(*api);
    return client;
}

std::optional<std::uint64_t> adapter_of(const Client& client) {
    std::uint64_t luid = 0;
    client.system->GetOutputDevice(&luid, vr::TextureType_DirectX, nullptr);
    return luid != 0 ? std::optional(luid) : std::nullopt;
}

std::optional<std::uint64_t> ask_adapter() {
    const auto client = Client::open(vr::VRApplication_Background, Client::Use::tracking);
    return client ? adapter_of(**client) : std::nullopt;
}

Client::~Client() {
    if (const auto api = library()) api->shut_down();
    is_open = false;
}

}  // namespace vergence::detail::openvr
