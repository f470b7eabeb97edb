#pragma once

#include <array>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <variant>
#include <vector>

#include "hands/hands_in_front.hpp"
#include "overlay/overlay_layers.hpp"
#include "scene/scene_stack.hpp"
#include "session/frame_data.hpp"
#include "session/mirror.hpp"
#include "timing/frame_stats.hpp"

namespace vergence::detail {

/// Gets frames' pictures to the runtime. It owns the targets and swapchains, and lends them to one open frame at a
/// time, which may be on any thread. Frames keep it alive, so one can be finished after its session has closed.
class Presenter : public std::enable_shared_from_this<Presenter> {
public:
    struct Parts {
        Graphics graphics;
        std::shared_ptr<RuntimeConnection> connection;
        std::shared_ptr<OverlayRegistry> overlays;
        std::shared_ptr<FrameStats> stats;
        const void* runtime_key = nullptr;  ///< The same for all sessions that cannot be open together.
        bool overlay_only = false;
        bool draw_hands = false;
    };

    static std::shared_ptr<Presenter> create(Parts parts);
    explicit Presenter(Parts parts) : parts_(std::move(parts)) {}

    /// Empty once it has disconnected.
    Graphics graphics() const;

    /// Makes `data` the open frame, and waits for the runtime's. It fails if this thread cannot use the device, or
    /// another may still be drawing the frame before.
    Result<> open_frame(const std::shared_ptr<FrameData>& data);

    /// Acquires the targets and makes the views.
    void begin_scenes(FrameData& data, SceneStack& scenes);

    void refresh_views(FrameData& data);
    Result<> copy_into(const FrameData& data, const View& view, const std::variant<Texture, PixelView>& source);
    Result<> mirror(const FrameData& data, GpuImage& target, MirrorEyes eyes);

    /// Ends a frame, with its scenes or without.
    Result<> submit(FrameData& data, bool with_scenes);

    /// Disconnects: now, or as soon as the frame that the program may be drawing has ended.
    void close();
    bool is_closed() const;

    /// Disconnects the closed sessions that a frame still holds, where they would stand in the way of a new one.
    static Result<> make_way(const void* runtime_key);

private:
    /// With no frame open afterwards, unless another thread keeps one for longer than we wait.
    bool wait_for_turn();
    bool overtake();
    Result<> end(FrameData& data, bool with_scenes);
    Result<> send(const FrameData& data, bool with_scenes);
    Result<> add_own_layers(const FrameData& data, bool with_scenes);
    Result<> draw_hands(const FrameData& data);
    Result<> add_hands_in_front();
    void drop_swapchains();
    void disconnect();
    Result<> disconnect_now();

    Parts parts_;
    Subscription graphics_ending_;

    mutable std::mutex turn_mutex_;  ///< Over these, and the going of the graphics.
    std::condition_variable frame_ended_;
    std::shared_ptr<FrameData> open_;
    bool is_closed_ = false;

    std::recursive_mutex drawing_mutex_;                 ///< Over the rest, against a disconnection that will not wait.
    std::array<SceneTargets, max_scene_layers> scenes_;  ///< By the stack's slots.
    std::vector<SceneTargets*> begun_;
    Result<> acquired_;  ///< Whether each of those got its images.
    OverlayLayers overlay_layers_;
    FadeLayer fade_layer_;
    SceneTargets* awaits_hands_ = nullptr;  ///< The top one, until they are drawn.
    HandPainter hand_painter_;
    HandsInFront hands_in_front_;
    Mirror mirror_;
    Pixels converted_;                 ///< These two are for `copy_into`.
    std::array<Texture, 2> uploaded_;  ///< For a wide view, and for a narrow one.
    std::vector<PlacedOverlay> placed_;
    std::vector<Layer> layers_;
    bool has_shown_ = false;  ///< Any layer, on this connection.
};

}  // namespace vergence::detail
