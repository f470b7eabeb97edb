#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <openxr/openxr.h>

#include <vergence/error.hpp>
#include <vergence/time.hpp>

namespace vergence {
class Session;
}

/// For programs that make OpenXR calls of their own, and so link the OpenXR loader themselves. On any other runtime
/// `Extras` is ignored and there are no handles.
namespace vergence::openxr {

/// One connection's. They are Vergence's to destroy, and are good until `Extras::on_disconnect`.
///
/// Leave events, frames, `xrSyncActions` and the suggesting and attaching of actions to Vergence.
struct Handles {
    XrInstance instance = XR_NULL_HANDLE;
    XrSystemId system = XR_NULL_SYSTEM_ID;
    XrSession session = XR_NULL_HANDLE;
    XrSpace local_space = XR_NULL_HANDLE;     ///< `Session::seat()` is its pose in tracking space.
    std::span<const std::string> extensions;  ///< All that are on.
    XrVersion api_version = 0;                ///< The instance's: 1.1 where the loader and the runtime have it, or 1.0.

    bool has(std::string_view extension) const;
};

/// One of the program's actions on one component of one kind of controller.
struct SuggestedBinding {
    XrAction action = XR_NULL_HANDLE;
    std::string profile;  ///< Such as "/interaction_profiles/valve/index_controller".
    std::string path;     ///< Such as "/user/hand/left/input/squeeze/force".
};

/// OpenXR takes one suggestion for a profile and one attachment for a session, so these go in with Vergence's own.
struct OwnActions {
    std::vector<XrActionSet> sets{};  ///< Synchronized in every `next_frame`, before any handler runs.
    std::vector<SuggestedBinding> bindings{};
};

/// Composition layers of the program's own, each list from back to front. All that they point to must stay valid, and
/// their swapchains' images be released, by the time that the frame is submitted or dropped.
struct OwnLayers {
    /// These show through where the scene's alpha, which is then premultiplied, is below 1.
    std::vector<const XrCompositionLayerBaseHeader*> under_scene{};
    std::vector<const XrCompositionLayerBaseHeader*> over_scene{};  ///< Under overlays and fades.
};

/// For `SessionOptions::openxr`. The functions run inside `Session::open` and `next_frame`, as handlers do.
/// Any of them may be empty.
struct Extras {
    std::vector<std::string> required_extensions{};  ///< Connecting fails without one of these.
    std::vector<std::string> optional_extensions{};  ///< On if the runtime has them; ask `Handles::has`.

    /// At opening and at each reconnection, when the session exists and no action set is attached yet. An error fails
    /// that connection.
    std::function<Result<OwnActions>(const Handles&)> on_connect{};

    /// Once for each `on_connect` that succeeded, before the handles go. What the program made from them goes with
    /// them. At the end it runs on the thread that lets go of the session or of its last frame.
    std::function<void(const Handles&)> on_disconnect{};

    /// Every event, before Vergence acts on it. The last few come where the last `on_disconnect` runs.
    std::function<void(const XrEventDataBuffer&)> on_event{};

    /// Asked in every frame about each of the program's sets. If it is empty, all are active.
    std::function<bool(XrActionSet)> is_active{};

    /// Between tries to reconnect. Each loads the runtime's library afresh, on another thread.
    Duration retry_period = std::chrono::seconds(1);

    /// In every frame that will be shown, with its display time and empty lists. What it adds is taken from that
    /// frame's `Capabilities::max_layers`; any that would leave fewer than two are left out, with a warning.
    std::function<void(const Handles&, XrTime, OwnLayers&)> add_layers{};
};

/// Absent unless the session is connected to an OpenXR runtime now.
std::optional<Handles> handles(const Session& session);

/// A time such as `Frame::display_time()` on the runtime's clock. Absent when the handles are.
std::optional<XrTime> runtime_time(const Session& session, Time time);

}  // namespace vergence::openxr
