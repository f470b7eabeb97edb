#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "overlay/overlay_stack.hpp"
#include "runtime/runtime_connection.hpp"
#include "scene/scene_targets.hpp"
#include "session/frame_data.hpp"
#include "session/mirror.hpp"
#include "timing/frame_stats.hpp"

namespace vergence::detail {

/// The part of a session that its frames share and keep alive: the runtime, the targets, and whose turn it is.
/// Whoever holds the one open frame has them to itself, so only the turn needs a lock.
class FrameLoop : public std::enable_shared_from_this<FrameLoop> {
public:
    /// Its last owner may be on any thread: the device says when it can be destroyed.
    static std::shared_ptr<FrameLoop> create(std::unique_ptr<Runtime> runtime, Graphics graphics, bool reconnect);

    RuntimeConnection& connection() { return connection_; }
    const Graphics& graphics() const { return graphics_; }
    std::deque<SceneTargets>& scenes() { return scenes_; }
    OverlayStack& overlays() { return overlays_; }
    FrameStats& frame_stats() { return frame_stats_; }

    /// Blank data for the next frame: an open one, or a placeholder if the frame before is still out or
    /// this thread cannot use the device.
    FrameData& take_turn();

    /// Acquires the targets and makes the views.
    void begin_scenes(FrameData& data);

    Frame hand_out(FrameData& data) { return {shared_from_this(), &data}; }

    Result<> mirror(const FrameData& data, GpuImage& target, MirrorEyes eyes);

    /// Ends an open frame, with its pictures or without.
    Result<> submit(FrameData& data, bool with_pictures);

    void take_back(FrameData& data);

private:
    FrameLoop(std::unique_ptr<Runtime> runtime, Graphics graphics, bool reconnect);

    Result<> device_ready() const { return graphics_ ? graphics_->ready() : Result<>{}; }
    void end_unended_frame();
    Result<> send(const FrameData& data, bool with_pictures);
    Result<> add_own_layers(const FrameData& data, bool with_pictures);

    Graphics graphics_;
    RuntimeConnection connection_;
    std::deque<SceneTargets> scenes_;
    OverlayStack overlays_{graphics_};
    FadeLayer fade_layer_;
    Mirror mirror_;
    FrameStats frame_stats_;
    std::vector<SceneTargets*> begun_;
    std::vector<Layer> layers_;
    bool unended_ = false;  ///< The runtime's frame is still begun: ours ended on a thread that could not end it.

    std::mutex mutex_;
    std::condition_variable turn_is_free_;
    bool frame_is_open_ = false;
    std::deque<FrameData> all_data_;
    std::vector<FrameData*> idle_data_;
};

}  // namespace vergence::detail
