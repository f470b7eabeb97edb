#include "runtime/choice/choice.hpp"

#include <cstdlib>

#include <fmt/core.h>

#include <vergence/simulator.hpp>

#include "base/text_file.hpp"
#include "base/try.hpp"
#include "runtime/openvr/openvr_runtime.hpp"
#include "runtime/openxr/instance.hpp"
#include "runtime/openxr/openxr_runtime.hpp"
#include "runtime/openxr/vulkan_binding.hpp"
#include "runtime/simulator/simulated_runtime.hpp"

// The only place that knows which runtimes there are.
namespace vergence::detail {
namespace {

using Opened = Result<std::unique_ptr<Runtime>>;

Opened connected(Opened runtime) {
    if (runtime) VERGENCE_TRY((*runtime)->connect());
    return runtime;
}

/// Succeeds if `automatic` goes on to OpenVR. If not, it is OpenXR's trouble, and OpenVR's where SteamVR is installed.
Result<> turn_to_openvr(Error from_openxr) {
    using enum ErrorCode;
    const ErrorCode code = from_openxr.code;
    if ((code == no_runtime || code == runtime_too_old || code == missing_interface) && openvr::may_be_installed()) {
        const Result<> available = openvr::check_available();
        if (available) return {};
        from_openxr.message += ". Nor can OpenVR serve: " + available.error().message;
    }
    return fail(std::move(from_openxr));
}

}  // namespace

Opened open_runtime(const RuntimeOptions& options) {
    if (options.simulator) return connected(make_simulated_runtime(*options.simulator, options.graphics));
    const auto kind = resolve(options.runtime);
    if (!kind) return fail(kind.error());
    if (*kind == RuntimeKind::simulator) {
        return connected(Simulator::create({.clock = SimulatorClock::real_time}).map([&](const auto& simulator) {
            return make_simulated_runtime(*simulator, options.graphics);
        }));
    }
    if (*kind != RuntimeKind::openvr) {
        Opened runtime = connected(openxr::make_runtime(options));
        // A program that extends OpenXR would lose part of itself on OpenVR.
        if (runtime || *kind == RuntimeKind::openxr || options.openxr) return runtime;
        VERGENCE_TRY(turn_to_openvr(runtime.error()));
    }
    return connected(openvr::make_runtime(options));
}

std::unique_ptr<vulkan::RuntimeNeeds> vulkan::ask_runtime(RuntimeKind kind) {
    kind = resolve(kind).value_or(RuntimeKind::simulator);
    if (kind == RuntimeKind::simulator) return nullptr;
    auto needs = kind == RuntimeKind::openvr ? nullptr : openxr::ask_vulkan_needs();
    return needs || kind == RuntimeKind::openxr ? std::move(needs) : openvr::ask_vulkan_needs();
}

}  // namespace vergence::detail

namespace vergence {

using namespace detail;

std::string_view name(RuntimeKind kind) {
    switch (kind) {
    case RuntimeKind::automatic: return "auto";
    case RuntimeKind::openxr: return "openxr";
    case RuntimeKind::openvr: return "openvr";
    case RuntimeKind::simulator: return "sim";
    }
    return {};
}

Result<RuntimeKind> resolve(RuntimeKind kind) {
    const char* variable = std::getenv("VERGENCE_RUNTIME");
    if (kind != RuntimeKind::automatic || variable == nullptr || *variable == '\0') return kind;
    for (const RuntimeKind named :
         {RuntimeKind::automatic, RuntimeKind::openxr, RuntimeKind::openvr, RuntimeKind::simulator}) {
        if (lower_case(variable) == name(named)) return named;
    }
    return fail(ErrorCode::invalid_argument,
                fmt::format("VERGENCE_RUNTIME is \"{}\"; set it to auto, openxr, openvr or sim", shortened(variable)));
}

Result<> check_available(RuntimeKind kind) {
    VERGENCE_TRY(store(resolve(kind), kind));
    if (kind == RuntimeKind::simulator) return {};
    if (kind == RuntimeKind::openvr) return detail::openvr::check_available();
    Result<> found = detail::openxr::Instance::create("Vergence", {}).map([](const auto&) {});
    return !found && kind == RuntimeKind::automatic ? turn_to_openvr(found.error()) : found;
}

}  // namespace vergence
