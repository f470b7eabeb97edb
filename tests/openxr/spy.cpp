#include "openxr/spy.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <string>

#include <vulkan/vulkan_core.h>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_GRAPHICS_API_VULKAN
#define XR_USE_TIMESPEC
#include <openxr/openxr_platform.h>

#include "runtime/openxr/loader.hpp"
#include "runtime/openxr/recent_extensions.hpp"

namespace test {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

// NOLINTNEXTLINE(readability-identifier-naming): older headers lack it.
using PFN_xrLocateSpacesKHR = vergence::detail::openxr::LocateSpaces;

// clang-format off
#define WATCHED(X) \
    VERGENCE_XR_FUNCTIONS(X) \
    X(xrConvertTimespecTimeToTimeKHR) X(xrCreateDebugUtilsMessengerEXT) X(xrCreateHandTrackerEXT) \
    X(xrDestroyDebugUtilsMessengerEXT) X(xrDestroyHandTrackerEXT) X(xrEnumerateDisplayRefreshRatesFB) \
    X(xrGetDisplayRefreshRateFB) X(xrGetOpenGLGraphicsRequirementsKHR) X(xrGetVisibilityMaskKHR) \
    X(xrGetVulkanDeviceExtensionsKHR) X(xrGetVulkanGraphicsDeviceKHR) X(xrGetVulkanGraphicsRequirementsKHR) \
    X(xrGetVulkanInstanceExtensionsKHR) X(xrLocateHandJointsEXT) X(xrLocateSpacesKHR) \
    X(xrRequestDisplayRefreshRateFB)
// clang-format on

#define NAME(function) #function,
constexpr auto names = std::to_array<std::string_view>({WATCHED(NAME)});

constexpr std::size_t index_of(std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

std::array<Spy::Slot, names.size()> slots;

std::atomic<const Spy::Slot*> fatal_call = nullptr;
std::atomic<XrResult> fatal_code = XR_SUCCESS;
std::atomic<XrResult> loss = XR_SUCCESS;
std::atomic<int> handles = 0;  ///< The instance among them.
std::atomic<int> leaked = 0;

std::mutex told_mutex;
std::deque<XrEventDataBuffer> events;
std::optional<bool> loader_has_1_1;
bool steamvr_is_running = false;

bool take_event(XrEventDataBuffer& event) {
    const std::scoped_lock lock(told_mutex);
    if (events.empty()) return false;
    event = events.front();
    events.pop_front();
    return true;
}

bool lets_through(std::size_t index) {
    if (fatal_call.load(relaxed) == &slots[index]) {
        loss = fatal_code.load();
        fatal_call = nullptr;
    }
    return XR_SUCCEEDED(loss.load(relaxed)) || names[index].starts_with("xrDestroy");
}

XrResult answer(std::string_view function, XrResult result) {
    if (XR_SUCCEEDED(result)) {
        if (function.starts_with("xrCreate") && function != "xrCreateAction") handles.fetch_add(1, relaxed);
        if (function.starts_with("xrDestroy")) handles.fetch_sub(1, relaxed);
        if (function == "xrDestroyInstance") leaked += handles.exchange(0);
        if (loss.load(relaxed) != XR_SUCCESS) result = loss;
    }
    if (handles.load(relaxed) == 0) loss.store(XR_SUCCESS, relaxed);
    return result;
}

/// A case that acts out what `xrLocateSpace` says must not be passed by.
bool is_acted_out(const Spy::Slot& slot) {
    return slot.replacement.load(relaxed) != nullptr || slot.added.load(relaxed) != nullptr ||
           slot.failure.load(relaxed) != XR_RESULT_MAX_ENUM || fatal_call.load(relaxed) == &slot;
}

PFN_xrVoidFunction watch(std::string_view name, PFN_xrVoidFunction real);

template <std::size_t Index, class Function>
struct Detour;

template <std::size_t Index, class... Args>
struct Detour<Index, XrResult (*)(Args...)> {
    using Function = XrResult (*)(Args...);
    static inline std::atomic<Function> real = nullptr;

    static XrResult pass_on(Args... arguments) {
        Spy::Slot& slot = slots[Index];
        slot.calls.fetch_add(1, relaxed);
        if (const XrResult failure = slot.failure.exchange(XR_RESULT_MAX_ENUM, relaxed); failure != XR_RESULT_MAX_ENUM)
            return failure;
        if (!lets_through(Index)) return answer(names[Index], loss);
        return answer(names[Index],
                      Spy::Next<Function>{slot.replacement, slot.added, real.load(relaxed)}(arguments...));
    }

    static XrResult call(Args... arguments) {
        const std::tuple all(arguments...);
        if constexpr (names[Index] == "xrPollEvent") {
            if (take_event(*std::get<1>(all))) return XR_SUCCESS;
        }
        if constexpr (names[Index] == "xrLocateSpacesKHR") {
            if (is_acted_out(slots[index_of("xrLocateSpace")])) return XR_ERROR_TIME_INVALID;
        }
        const XrResult result = pass_on(arguments...);
        if constexpr (names[Index] == "xrGetInstanceProcAddr") {
            if (XR_SUCCEEDED(result)) *std::get<2>(all) = watch(std::get<1>(all), *std::get<2>(all));
        }
        return result;
    }

    static PFN_xrVoidFunction in_place_of(PFN_xrVoidFunction found) {
        real.store(reinterpret_cast<Function>(found), relaxed);
        return reinterpret_cast<PFN_xrVoidFunction>(&call);
    }
};

PFN_xrVoidFunction watch(std::string_view name, PFN_xrVoidFunction real) {
#define DETOUR(function) &Detour<index_of(#function), PFN_##function>::in_place_of,
    static constexpr std::array detours{WATCHED(DETOUR)};
    const std::size_t index = index_of(name);
    return index < names.size() && real != nullptr ? detours[index](real) : real;
}

}  // namespace

void Spy::reset() {
    for (Slot& slot : slots) {
        slot.calls = 0;
        slot.failure = XR_RESULT_MAX_ENUM;
        slot.replacement = slot.added = nullptr;
    }
    fatal_call = nullptr;
    loss = XR_SUCCESS;
    handles = leaked = 0;
    const std::scoped_lock lock(told_mutex);
    events.clear();
    loader_has_1_1.reset();
    steamvr_is_running = false;
}

Spy::Slot& Spy::slot(std::string_view function) {
    if (index_of(function) == names.size()) throw std::logic_error("the spy does not watch " + std::string(function));
    return slots[index_of(function)];
}

/// For ever, since another thread may be in it.
const Spy::Layer* Spy::keep(Layer layer) {
    static auto* const all = new std::deque<Layer>;
    return &all->emplace_back(std::move(layer));
}

void Spy::lose_at(std::string_view function, XrResult code) {
    fatal_code = code;
    fatal_call = &slot(function);
}

bool Spy::loss_is_ahead() { return fatal_call != nullptr; }
bool Spy::is_lost() { return loss != XR_SUCCESS; }
int Spy::leaked_handles() { return leaked; }

void Spy::post_buffer(const XrEventDataBuffer& event) {
    const std::scoped_lock lock(told_mutex);
    events.push_back(event);
}

void Spy::set_loader_has_1_1(bool has) {
    const std::scoped_lock lock(told_mutex);
    loader_has_1_1 = has;
}

void Spy::set_steamvr_running(bool running) {
    const std::scoped_lock lock(told_mutex);
    steamvr_is_running = running;
}

// The linker's `--wrap` sends the library's `loader_function` and `is_running` here.
PFN_xrVoidFunction real_loader_function(const char* name) asm("__real_" LOADER_FUNCTION);
PFN_xrVoidFunction spied_loader_function(const char* name) asm("__wrap_" LOADER_FUNCTION);
bool spied_is_running(const char* program) asm("__wrap_" IS_RUNNING);

PFN_xrVoidFunction spied_loader_function(const char* name) {
    const std::scoped_lock lock(told_mutex);
    if (std::string_view(name) != "xrLocateSpaces" || !loader_has_1_1) return watch(name, real_loader_function(name));
    return *loader_has_1_1 ? +[] {} : nullptr;
}

bool spied_is_running(const char* program) {
    const std::scoped_lock lock(told_mutex);
    return steamvr_is_running && std::string_view(program) == "vrserver";
}

}  // namespace test
