#include "session/frame_loop.hpp"

#include <algorithm>
#include <thread>

#include <vergence/log.hpp>

#include "base/try.hpp"

namespace vergence::detail {
namespace {

/// A thread that waits for a frame while it holds the one before would otherwise wait for ever.
constexpr std::chrono::milliseconds longest_wait_for_turn{250};

/// The pace of a loop whose thread cannot use the device, and so cannot wait for the runtime.
constexpr std::chrono::milliseconds unready_period{10};

/// Where the lock holds no other thread up, one hold for many calls saves OpenGL from keeping its state for each.
std::unique_lock<GraphicsDevice> hold_if_free(GraphicsDevice* graphics) {
    const bool is_free = graphics != nullptr && graphics->locks_while_waiting();
    return is_free ? std::unique_lock(*graphics) : std::unique_lock<GraphicsDevice>();
}

}  // namespace

std::shared_ptr<FrameLoop> FrameLoop::create(std::unique_ptr<Runtime> runtime, Graphics graphics, bool reconnect) {
    return {new FrameLoop(std::move(runtime), std::move(graphics), reconnect), [](FrameLoop* loop) {
                const Graphics device = loop->graphics_;
                std::shared_ptr<void> owner(loop);
                if (device) device->dispose(std::move(owner));
            }};
}

FrameLoop::FrameLoop(std::unique_ptr<Runtime> runtime, Graphics graphics, bool reconnect)
    : graphics_(std::move(graphics)), connection_(std::move(runtime), reconnect, [this] {
          for (SceneTargets& scene : scenes_) scene.drop_targets();
          overlays_.drop_swapchains();
          fade_layer_ = {};
      }) {}

FrameData& FrameLoop::take_turn() {
    const Result<> ready = device_ready();
    if (!ready) std::this_thread::sleep_for(unready_period);
    std::unique_lock lock(mutex_);
    const bool is_free =
        ready && turn_is_free_.wait_for(lock, longest_wait_for_turn, [this] { return !frame_is_open_; });
    if (is_free) frame_is_open_ = true;
    if (idle_data_.empty()) idle_data_.push_back(&all_data_.emplace_back());
    FrameData& data = *idle_data_.back();
    idle_data_.pop_back();
    lock.unlock();

    data.stage = is_free ? FrameData::Stage::open : FrameData::Stage::placeholder;
    data.events.clear();
    data.transition_events.clear();
    data.input_events.clear();
    data.controllers.clear();
    data.pictures.clear();
    data.deferred_error.reset();
    if (is_free) {
        end_unended_frame();
    } else if (!ready) {
        data.deferred_error = ready.error();
    } else {
        data.deferred_error = {ErrorCode::call_order,
                               "the frame before is still open; submit or destroy it before the next"};
    }
    return data;
}

void FrameLoop::end_unended_frame() {
    if (!std::exchange(unended_, false)) return;
    if (const auto sent = connection_.absorb_loss(send({}, false)); !sent) log(LogLevel::warning, sent.error().message);
    begun_.clear();
}

void FrameLoop::begin_scenes(FrameData& data) {
    const Snapshot& snapshot = connection_.snapshot();
    if (!graphics_ || !snapshot.should_render || !snapshot.viewpoint || !snapshot.eyes) return;
    const auto succeeded = [&](Result<> result) {
        const bool worked = result.has_value();
        if (auto told = connection_.absorb_loss(std::move(result)); !told)
            data.deferred_error = std::move(told.error());
        return worked;
    };

    const auto held = hold_if_free(graphics_.get());
    for (SceneTargets& scene : scenes_) {
        if (scene.layer().paused() || !connection_.is_usable()) continue;
        succeeded(scene.refresh(connection_, *graphics_));
        if (!scene.has_targets() || !connection_.is_usable()) continue;

        begun_.push_back(&scene);
        ScenePicture& picture = data.pictures.emplace_back();
        picture.layer.blend = &scene == &scenes_.front() ? Blend::opaque : Blend::premultiplied;
        if (!succeeded(scene.begin(connection_, *graphics_, data.origin, data.viewport_scale, picture))) {
            data.pictures.pop_back();
        }
    }
}

Result<> FrameLoop::add_own_layers(const FrameData& data, bool with_pictures) {
    if (!graphics_ || !connection_.snapshot().should_render) return {};
    const LayerFrame frame{connection_.runtime(), *graphics_, connection_.snapshot(), data.origin};

    // The fade's place is always kept, so that an overlay does not come and go with it.
    const std::size_t limit = connection_.runtime().info().capabilities.max_layers;
    std::size_t fade_index = 0;
    Result<> added = overlays_.add_layers(frame, limit - std::min(limit, layers_.size() + 1), layers_, fade_index);
    if (!added && added.error().code == ErrorCode::runtime_lost) return added;

    // Given no layer at all, some runtimes keep the old picture up. A clear fade takes it down.
    if (!data.fade.backdrop) fade_layer_.release_backdrop();
    if (data.fade.is_clear() && !(layers_.empty() && with_pictures)) return added;
    const auto fade = fade_layer_.draw(frame, data.fade);
    if (!fade) return fail(fade.error());
    if (*fade) layers_.insert(layers_.begin() + static_cast<std::ptrdiff_t>(fade_index), **fade);
    return added;
}

Result<> FrameLoop::send(const FrameData& data, bool with_pictures) {
    if (!connection_.is_usable()) return {};
    const auto held = hold_if_free(graphics_.get());
    Result<> released;
    for (SceneTargets* scene : begun_) released = released.and_then([scene] { return scene->end(); });
    if (!released && released.error().code == ErrorCode::runtime_lost) return released;

    layers_.clear();
    if (with_pictures && released) {
        for (const ScenePicture& picture : data.pictures) layers_.emplace_back(picture.layer);
    }
    Result<> added = add_own_layers(data, with_pictures);
    if (!added && added.error().code == ErrorCode::runtime_lost) return added;
    VERGENCE_TRY(connection_.runtime().end_frame(layers_));
    return released ? added : released;
}

Result<> FrameLoop::mirror(const FrameData& data, GpuImage& target, MirrorEyes eyes) {
    // A placeholder frame has nothing to show, and `mirror_` belongs to the open one.
    if (data.stage != FrameData::Stage::open) return graphics_->draw(target, {0, 0, 0, 1}, {});
    for (SceneTargets* scene : begun_) VERGENCE_TRY(scene->resolve());
    return mirror_.draw(*graphics_, target, data, overlays_, eyes);
}

Result<> FrameLoop::submit(FrameData& data, bool with_pictures) {
    const FrameData::Stage stage = std::exchange(data.stage, FrameData::Stage::submitted);
    if (stage == FrameData::Stage::submitted) return fail(ErrorCode::call_order, "this frame was already submitted");

    Result<> sent;
    if (stage == FrameData::Stage::open) {
        frame_stats_.end();
        sent = device_ready();
        unended_ = !sent;
        if (sent) sent = connection_.absorb_loss(send(data, with_pictures));
        if (!unended_) begun_.clear();
        data.fade = {};
        const std::scoped_lock lock(mutex_);
        frame_is_open_ = false;
        turn_is_free_.notify_one();
    }
    return data.deferred_error ? fail(*data.deferred_error) : sent;
}

void FrameLoop::take_back(FrameData& data) {
    if (data.stage != FrameData::Stage::submitted) {
        if (const auto sent = submit(data, false); !sent) log(LogLevel::warning, sent.error().message);
    }
    const std::scoped_lock lock(mutex_);
    idle_data_.push_back(&data);
}

}  // namespace vergence::detail
