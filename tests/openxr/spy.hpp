#pragma once

#include <any>
#include <atomic>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include <openxr/openxr.h>

namespace test {

/// Stands between the library and the real OpenXR loader, to count calls and to act out what other runtimes do and
/// Monado does not. The library finds each function by name, and the spy hands out its own.
///
/// Calls take no lock, which would hide the library's races from ThreadSanitizer. They allocate nothing either.
class Spy {
public:
    /// Forgets all that it was told.
    static void reset();

    static int calls(std::string_view function) { return slot(function).calls; }

    /// The next call gives this result, and does not reach the runtime.
    static void fail_next(std::string_view function, XrResult result) { slot(function).failure = result; }

    /// The runtime is lost at the next call of `function`, and says so in every call until the instance is destroyed.
    /// Calls that destroy still reach the runtime, and so do all with `XR_SESSION_LOSS_PENDING`, which is a success.
    static void lose_at(std::string_view function, XrResult code);
    static bool loss_is_ahead();
    static bool is_lost();

    /// Handles that were still there when their instance was destroyed. Actions go with their set, and do not count.
    static int leaked_handles();

    /// Runs `stand_in(real, arguments...)` in place of a function, whose type is `Function`.
    template <class Function, class StandIn>
    static void replace(std::string_view function, StandIn stand_in) {
        slot(function).replacement = keep({typename Next<Function>::StandIn(std::move(stand_in))});
    }
    static void restore(std::string_view function) { slot(function).replacement = nullptr; }

    /// The same, but these pile up: `real` is the one added before. To what `replace` put there, they are the runtime.
    template <class Function, class StandIn>
    static void add(std::string_view function, StandIn stand_in) {
        Slot& found = slot(function);
        found.added = keep({typename Next<Function>::StandIn(std::move(stand_in)), found.added});
    }

    /// Comes out of `xrPollEvent` ahead of the runtime's own.
    template <class Event>
    static void post(const Event& event) {
        XrEventDataBuffer buffer{};
        reinterpret_cast<Event&>(buffer) = event;
        post_buffer(buffer);
    }

    /// What the library finds when it looks for OpenXR 1.1 in the loader, and for SteamVR among the processes.
    static void set_loader_has_1_1(bool has);
    static void set_steamvr_running(bool running);

    // The rest is for spy.cpp.

    struct Layer {
        std::any stand_in;
        const Layer* below = nullptr;
    };

    struct Slot {
        std::atomic<int> calls = 0;
        std::atomic<XrResult> failure = XR_RESULT_MAX_ENUM;
        std::atomic<const Layer*> replacement = nullptr;
        std::atomic<const Layer*> added = nullptr;
    };

    template <class Function>
    struct Next;
    template <class... Args>
    struct Next<XrResult (*)(Args...)> {
        using StandIn = std::function<XrResult(Next, Args...)>;

        const Layer* layer;
        const Layer* below;
        XrResult (*real)(Args...);

        XrResult operator()(Args... arguments) const {
            const Next rest{below, below != nullptr ? below->below : nullptr, real};
            if (layer != nullptr) return std::any_cast<const StandIn&>(layer->stand_in)(rest, arguments...);
            return below != nullptr ? rest(arguments...) : real(arguments...);
        }
    };

    /// Throws for a function that the spy does not watch.
    static Slot& slot(std::string_view function);

private:
    static const Layer* keep(Layer layer);
    static void post_buffer(const XrEventDataBuffer& event);
};

#define REPLACE_XR(function, ...) ::test::Spy::replace<PFN_##function>(#function, __VA_ARGS__)
#define ADD_TO_XR(function, ...) ::test::Spy::add<PFN_##function>(#function, __VA_ARGS__)

}  // namespace test
