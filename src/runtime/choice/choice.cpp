#include "runtime/choice/choice.hpp"

#include <cstdlib>
#include <vector>

#include <fmt/core.h>

#include "base/text_file.hpp"
#include "base/try.hpp"
#include "runtime/background_call.hpp"

#ifdef VERGENCE_WITH_VULKAN
#include "graphics/vulkan/runtime_needs.hpp"
#endif
#ifdef VERGENCE_WITH_OPENXR
#include "runtime/openxr/openxr_runtime.hpp"
#endif
#ifdef VERGENCE_WITH_OPENVR
#include "runtime/openvr/openvr_runtime.hpp"
#endif
#ifdef VERGENCE_WITH_SIMULATOR
#include <vergence/simulator.hpp>
#endif

namespace vergence::detail {
namespace {

using Made = Result<std::unique_ptr<Runtime>>;

struct Row {
    RuntimeKind kind;
    const char* title;
    const char* override_variable;  ///< May be null.
    bool (*may_be_installed)();     ///< Null for one that is used only when it is named.
    Result<> (*check_available)();
    Result<RuntimeInfo> (*describe)();
    Made (*make)(RuntimeOptions& options);
    std::unique_ptr<vulkan::RuntimeNeeds> (*ask_vulkan_needs)();  ///< May be null.
    std::optional<std::uint64_t> (*ask_adapter)();                ///< May be null.
};

#ifdef VERGENCE_WITH_VULKAN
#define VERGENCE_IF_VULKAN(function) function
#else
#define VERGENCE_IF_VULKAN(function) nullptr
#endif

#ifdef VERGENCE_WITH_DIRECT3D
#define VERGENCE_IF_DIRECT3D(function) function
#else
#define VERGENCE_IF_DIRECT3D(function) nullptr
#endif

#ifdef VERGENCE_WITH_SIMULATOR
Made make_simulator(RuntimeOptions& options) {
    if (!options.simulator)
        VERGENCE_TRY(store(Simulator::create({.clock = SimulatorClock::real_time}), options.simulator));
    return make_simulated_runtime(*options.simulator, options.graphics, options.eye_gaze);
}

Result<RuntimeInfo> describe_simulator() {
    RuntimeOptions options;
    return make_simulator(options).and_then(
        [](const auto& runtime) { return runtime->connect(nullptr).map([&] { return runtime->info(); }); });
}
#endif

/// The runtimes of this build, in the order in which `automatic` tries them.
std::vector<Row> all_rows() {
    return {
#ifdef VERGENCE_WITH_OPENXR
        {RuntimeKind::openxr, "OpenXR", "XR_RUNTIME_JSON", [] { return true; },
         [] { return openxr::describe().map([](auto&&) {}); }, openxr::describe,
         [](RuntimeOptions& options) { return openxr::make_runtime(options); },
         VERGENCE_IF_VULKAN(openxr::ask_vulkan_needs), VERGENCE_IF_DIRECT3D(openxr::ask_adapter)},
#endif
#ifdef VERGENCE_WITH_OPENVR
        {RuntimeKind::openvr, "OpenVR", "VR_OVERRIDE", openvr::may_be_installed, openvr::check_available,
         openvr::describe, [](RuntimeOptions& options) { return openvr::make_runtime(options); },
         VERGENCE_IF_VULKAN(openvr::ask_vulkan_needs), VERGENCE_IF_DIRECT3D(openvr::ask_adapter)},
#endif
#ifdef VERGENCE_WITH_SIMULATOR
        {RuntimeKind::simulator, "the simulator", nullptr, nullptr, [] { return Result<>{}; }, describe_simulator,
         make_simulator, nullptr, nullptr},
#endif
    };
}

/// Those to try, in order; at least one.
Result<std::vector<Row>> rows_for(RuntimeKind kind) {
    VERGENCE_TRY(store(resolve(kind), kind));
    std::vector<Row> rows = all_rows();
    std::erase_if(rows, [kind](const Row& row) {
        return kind == RuntimeKind::automatic ? row.may_be_installed == nullptr : row.kind != kind;
    });
    if (!rows.empty()) return rows;
    return fail(ErrorCode::no_runtime,
                fmt::format("this program was built without the runtime \"{}\"; use another, or build Vergence with it",
                            name(kind)));
}

/// Calls `attempt` on the first row. If that runtime cannot serve, it goes on to one that is installed and available.
template <class Attempt>
auto first_that_serves(RuntimeKind kind, Attempt attempt) -> decltype(attempt(Row{})) {
    const auto rows = rows_for(kind);
    if (!rows) return fail(rows.error());
    auto result = attempt(rows->front());
    for (const Row& next : std::span(*rows).subspan(1)) {
        using enum ErrorCode;
        const ErrorCode code = result ? invalid_argument : result.error().code;
        if ((code != no_runtime && code != runtime_too_old && code != missing_interface) || !next.may_be_installed())
            continue;
        if (const Result<> available = ask<void>(next.kind, next.check_available); !available) {
            result.error().message += fmt::format(". Nor can {} serve: {}", next.title, available.error().message);
        } else {
            result = attempt(next);
        }
    }
    return result;
}

/// From the first runtime that has one. It is empty if none has, or if one is silent, since that may be the user's.
template <class Answer>
Answer first_answer(RuntimeKind kind, Answer (*Row::*question)()) {
    for (const Row& row : rows_for(kind).value_or(std::vector<Row>())) {
        if (row.*question == nullptr) continue;
        Result<Answer> answer = ask<Answer>(row.kind, row.*question);
        if (!answer) break;
        if (*answer) return std::move(*answer);
    }
    return {};
}

}  // namespace

Made open_runtime(RuntimeOptions& options) {
    RuntimeKind kind = RuntimeKind::simulator;
    if (!options.simulator) VERGENCE_TRY(store(resolve(options.runtime), kind));
    // A program that extends OpenXR would lose part of itself on another runtime.
    if (kind == RuntimeKind::automatic && options.openxr) kind = RuntimeKind::openxr;
    return first_that_serves(kind, [&](const Row& row) -> Made {
        Made runtime = row.make(options);
        if (!runtime) return runtime;
        auto found = call_within(row.kind, options.timeout, (*runtime)->search(false), options.keep_waiting);
        if (!found) return fail(found.error());
        VERGENCE_TRY((*runtime)->connect(std::move(*found)));
        return runtime;
    });
}

#ifdef VERGENCE_WITH_VULKAN
std::unique_ptr<vulkan::RuntimeNeeds> ask_vulkan_needs(RuntimeKind kind) {
    return first_answer(kind, &Row::ask_vulkan_needs);
}
#endif

std::optional<std::uint64_t> ask_adapter(RuntimeKind kind) { return first_answer(kind, &Row::ask_adapter); }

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

std::vector<RuntimeOverride> runtime_overrides() {
    std::vector<RuntimeOverride> overrides;
    for (const Row& row : all_rows()) {
        const char* const value = row.override_variable != nullptr ? std::getenv(row.override_variable) : nullptr;
        if (value != nullptr && *value != '\0') overrides.push_back({row.override_variable, value});
    }
    return overrides;
}

Result<> check_available(RuntimeKind kind) {
    return first_that_serves(kind, [](const Row& row) { return ask<void>(row.kind, row.check_available); });
}

Result<RuntimeInfo> describe_runtime(RuntimeKind kind) {
    return first_that_serves(kind, [](const Row& row) { return ask<RuntimeInfo>(row.kind, row.describe); });
}

}  // namespace vergence
