#include "runtime/openxr/messages.hpp"

#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include <vergence/log.hpp>

namespace vergence::detail::openxr {
namespace {

/// A runtime may say something new in every frame.
constexpr std::size_t most_messages = 500;

struct Complaint {
    std::thread::id thread;
    std::string call;
    std::string text;
};

struct Store {
    std::mutex mutex;
    std::set<std::string> seen;
    std::vector<std::pair<LogLevel, std::string>> waiting;
    Complaint last;
};

Store& the_store() {
    static auto* const store = new Store;  // Never destroyed, since a runtime's thread may speak at exit.
    return *store;
}

XrBool32 XRAPI_CALL keep(XrDebugUtilsMessageSeverityFlagsEXT severity, XrDebugUtilsMessageTypeFlagsEXT /*types*/,
                         const XrDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) noexcept {
    if (data == nullptr || data->message == nullptr) return XR_FALSE;
    const std::string call = data->functionName != nullptr ? data->functionName : "";
    const bool is_of_call = call.starts_with("xr");
    const bool is_error = (severity & XR_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT) != 0;
    const std::string line = fmt::format("OpenXR says{}: {}", is_of_call ? " of " + call : "", data->message);

    Store& store = the_store();
    const std::scoped_lock lock(store.mutex);
    if (is_error && is_of_call) store.last = {std::this_thread::get_id(), call, data->message};
    if (store.seen.size() < most_messages && store.seen.insert(line).second)
        store.waiting.emplace_back(is_error && !is_of_call ? LogLevel::warning : LogLevel::info, line);
    return XR_FALSE;
}

}  // namespace

XrDebugUtilsMessengerCreateInfoEXT start_messages() {
    const std::scoped_lock lock(the_store().mutex);
    the_store().seen.clear();
    return {.type = XR_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverities =
                XR_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | XR_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageTypes =
                XR_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT | XR_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                XR_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT | XR_DEBUG_UTILS_MESSAGE_TYPE_CONFORMANCE_BIT_EXT,
            .userCallback = keep};
}

void log_messages() {
    std::unique_lock lock(the_store().mutex);
    const auto waiting = std::exchange(the_store().waiting, {});
    lock.unlock();
    for (const auto& [level, line] : waiting) log(level, line);
}

std::string take_complaint(std::string_view call) {
    const std::scoped_lock lock(the_store().mutex);
    Complaint& last = the_store().last;
    return last.thread == std::this_thread::get_id() && last.call == call ? std::exchange(last, {}).text : "";
}

}  // namespace vergence::detail::openxr
