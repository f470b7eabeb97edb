#include "session/presenter.hpp"

#include <algorithm>
#include <utility>

#include "base/call_scope.hpp"
#include "base/try.hpp"
#include "graphics/pixel_conversion.hpp"
#include "graphics/upload.hpp"
#include "platform/process_exit.hpp"
#include "runtime/idle_pace.hpp"

namespace vergence::detail {
namespace {

using Status = FrameData::Status;

/// A thread that waits for a frame while it holds the one before would otherwise wait for ever.
constexpr std::chrono::milliseconds longest_wait_for_turn{250};

constexpr std::chrono::seconds longest_wait_to_disconnect{2};

/// Closed sessions that a frame still holds.
struct Lingering {
    std::mutex mutex;
    std::vector<std::weak_ptr<Presenter>> presenters;

    static Lingering& all() {
        static auto* const lingering = new Lingering;  // A global session may close at exit.
        return *lingering;
    }
};

/// Leaves out those that an opaque fade hides. Where the compositor would draw them over the fade, they fade with it.
void cover_overlays(const FadeState& fade, bool drawn_on_top, std::span<PlacedOverlay> overlays) {
    const float clearness = fade.clearness();
    for (PlacedOverlay& overlay : overlays) {
        const bool is_under = !overlay.options.above_fade && !overlay.in_dashboard;
        overlay.covered = is_under && clearness == 0.0F;
        if (is_under && drawn_on_top) overlay.options.alpha *= clearness;
    }
}

}  // namespace

std::shared_ptr<Presenter> Presenter::create(Parts parts) {
    auto presenter = std::shared_ptr<Presenter>(new Presenter(std::move(parts)), DeleteUnlessExiting{});
    if (const Graphics& graphics = presenter->parts_.graphics) {
        presenter->graphics_ending_ = graphics->before_ending([weak = std::weak_ptr(presenter)] {
            if (const auto alive = weak.lock()) warn_if_failed(alive->disconnect_now());
        });
    }
    return presenter;
}

Graphics Presenter::graphics() const {
    const std::scoped_lock lock(turn_mutex_);
    return parts_.graphics;
}

bool Presenter::is_closed() const {
    const std::scoped_lock lock(turn_mutex_);
    return is_closed_;
}

/// Ends the open frame behind the program's back. False if another thread is ending it already.
bool Presenter::overtake() {
    std::unique_lock lock(turn_mutex_);
    const std::shared_ptr<FrameData> data = open_;
    lock.unlock();
    Status open = Status::open;
    if (!data || !data->status.compare_exchange_strong(open, Status::overtaken)) return !data;
    warn_if_failed(end(*data, false));
    return true;
}

bool Presenter::wait_for_turn() {
    const Graphics device = graphics();
    const bool may_be_drawn_elsewhere = device && device->traits().frame_threads == FrameThreads::several;
    if (!may_be_drawn_elsewhere && overtake()) return true;
    std::unique_lock lock(turn_mutex_);
    return frame_ended_.wait_for(lock, longest_wait_for_turn, [this] { return !open_; });
}

Result<> Presenter::open_frame(const std::shared_ptr<FrameData>& data) {
    if (const Result<> ready = parts_.graphics ? parts_.graphics->ready() : Result<>{}; !ready) {
        sleep_for(IdlePace::period);
        return ready;
    }
    if (!wait_for_turn())
        return fail(ErrorCode::call_order, "the frame before is still open; submit or destroy it before the next");
    {
        const std::scoped_lock lock(turn_mutex_);
        open_ = data;
    }
    data->thread = std::this_thread::get_id();
    data->status = Status::open;
    parts_.connection->advance([this] { drop_swapchains(); });
    return {};
}

void Presenter::begin_scenes(FrameData& data, SceneStack& scenes) {
    RuntimeConnection& connection = *parts_.connection;
    const Snapshot& snapshot = connection.snapshot();
    if (!parts_.graphics || !snapshot.should_render || !snapshot.viewpoint || !snapshot.eyes) return;
    GraphicsDevice& graphics = *parts_.graphics;
    const GraphicsGuard guard(&graphics, GraphicsGuard::Use::wait);
    for (std::size_t slot = 0; slot < scenes_.size(); ++slot) {
        if (std::ranges::count(scenes.order(), slot) == 0) scenes_[slot].drop_targets(graphics);
    }

    for (const std::size_t slot : scenes.order()) {
        SceneLayer& layer = scenes[slot];
        SceneTargets& targets = scenes_[slot];
        if (layer.paused() || !connection.is_usable()) continue;
        Result<> begun = targets.refresh(layer.options(), connection, graphics);
        if (!begun && !is_runtime_lost(begun) && targets.has_targets()) {
            log(LogLevel::warning, "the scene keeps its old options: " + begun.error().message);
            begun = layer.set_options(targets.options_in_use());
        }
        if (begun) {
            begun_.push_back(&targets);
            ScenePicture& picture = data.pictures.emplace_back();
            picture.is_bottom = &layer == &scenes.bottom();
            picture.layer.blend = picture.is_bottom && !connection.shows_room() ? Blend::opaque : Blend::premultiplied;
            begun = targets.begin(layer, connection, data.origin, data.viewport_scale, picture);
            if (!begun) {
                data.pictures.pop_back();
                acquired_ = begun;
            } else if (parts_.draw_hands) {
                awaits_hands_ = &targets;
            }
        }
        if (auto told = connection.absorb_loss(std::move(begun)); !told) data.missing_views = std::move(told.error());
    }

    // A program that leaves the depth target alone would otherwise hide the hands.
    if (awaits_hands_ != nullptr)
        warn_if_failed(awaits_hands_->clear_depth(depth_test_for(data.pictures.back().layer.depth_range)));
}

/// Once a frame, when the program has drawn.
Result<> Presenter::draw_hands(const FrameData& data) {
    if (std::exchange(awaits_hands_, nullptr) == nullptr || !parts_.connection->is_usable()) return {};
    const TriangleMesh& mesh = data.hand_model.mesh(data.user());
    if (mesh.indices.empty()) return {};

    const ScenePicture& picture = data.pictures.back();
    const PerEye<ProjectionView>& views = picture.layer.views;
    const Pose to_tracking = inverse(data.origin);
    hand_painter_.light(mesh, data.hand_model.labels(),
                        {to_tracking * views.left.pose, to_tracking * views.right.pose});
    VERGENCE_TRY(hand_painter_.draw_into(picture, *parts_.graphics));

    const RuntimeConnection& connection = *parts_.connection;
    parts_.overlays->place_all(placed_);
    Result<> drawn = hands_in_front_.draw({connection.runtime(), *parts_.graphics, connection.snapshot(), data.origin},
                                          views, placed_, data.fade.clearness() < 1.0F, hand_painter_);
    placed_.clear();
    return drawn;
}

Result<> Presenter::add_hands_in_front() {
    std::optional<ProjectionLayer> layer;
    VERGENCE_TRY(store(hands_in_front_.finish(), layer));
    if (layer && layers_.size() < parts_.connection->info().capabilities.max_layers) layers_.emplace_back(*layer);
    return {};
}

void Presenter::refresh_views(FrameData& data) {
    const std::scoped_lock drawing(drawing_mutex_);
    if (data.status != Status::open || data.pictures.empty() || !parts_.connection->is_usable()) return;
    const std::optional<Pose> head = parts_.connection->runtime().locate_viewpoint();
    if (!head || !is_valid(*head)) return;
    for (ScenePicture& picture : data.pictures) picture.look_from(*head, data.origin);
}

Result<> Presenter::copy_into(const FrameData& data, const View& view, const std::variant<Texture, PixelView>& source) {
    const std::scoped_lock drawing(drawing_mutex_);
    if (data.status != Status::open)
        return fail(ErrorCode::call_order, "copy into a frame's views before it is submitted");
    const auto picture = std::ranges::find_if(data.pictures, [&](const ScenePicture& one) { return one.has(view); });
    if (picture == data.pictures.end())
        return fail(ErrorCode::invalid_argument, "that is not one of this frame's views");
    if (!parts_.connection->is_usable()) return {};

    GraphicsDevice& graphics = *parts_.graphics;
    const GraphicsGuard guard(&graphics, GraphicsGuard::Use::wait);
    const Texture* texture = std::get_if<Texture>(&source);
    if (texture == nullptr) {
        Texture& uploaded = uploaded_[view.narrow ? 1 : 0];
        VERGENCE_TRY(convert(std::get<PixelView>(source), graphics.traits().longest_side, converted_));
        VERGENCE_TRY(upload(graphics, converted_, uploaded));
        texture = &uploaded;
    }
    if (!*texture || &(*texture)->device() != &graphics)
        return fail(ErrorCode::invalid_argument, "the picture must be on the session's own graphics device");
    return picture->targets->drawn(view.narrow).fill(view.eye, view.target.viewport, **texture, picture->layer.blend);
}

Result<> Presenter::add_own_layers(const FrameData& data, bool with_scenes) {
    const RuntimeConnection& connection = *parts_.connection;
    if (!parts_.graphics || !connection.snapshot().should_render) return {};
    const LayerFrame frame{connection.runtime(), *parts_.graphics, connection.snapshot(), data.origin};

    // The fade's place is always kept, so that an overlay does not come and go with it.
    const std::size_t limit = connection.info().capabilities.max_layers;
    std::size_t fade_index = 0;
    const Result<> uploaded = parts_.overlays->upload_waiting();
    parts_.overlays->place_all(placed_);
    cover_overlays(data.fade, connection.snapshot().panels_always_on_top, placed_);
    Result<> added =
        overlay_layers_.add(frame, placed_, limit - std::min(limit, layers_.size() + 1), layers_, fade_index);
    if (is_runtime_lost(added)) return added;
    if (added) added = uploaded;

    // Given no layer at all, some runtimes keep the old picture up. A clear fade takes it down.
    if (!data.fade.backdrop) fade_layer_.release_backdrop();
    const bool takes_down = layers_.empty() && with_scenes && (has_shown_ || !parts_.overlay_only);
    has_shown_ = has_shown_ || !layers_.empty() || !data.fade.is_clear();
    VERGENCE_TRY(fade_layer_.prepare(frame.runtime));
    if (data.fade.is_clear() && !takes_down) return added;
    const auto fade = fade_layer_.draw(frame, data.fade);
    if (!fade) return fail(fade.error());
    if (*fade) layers_.insert(layers_.begin() + static_cast<std::ptrdiff_t>(fade_index), **fade);
    return added;
}

Result<> Presenter::send(const FrameData& data, bool with_scenes) {
    if (!parts_.connection->is_usable()) return {};
    const GraphicsGuard guard(parts_.graphics.get(), GraphicsGuard::Use::wait);
    if (parts_.graphics) VERGENCE_TRY(parts_.graphics->ready());

    Result<> hands = with_scenes ? draw_hands(data) : Result<>{};
    if (is_runtime_lost(hands)) return hands;

    Result<> released;
    for (SceneTargets* scene : begun_) released = released.and_then([scene] { return scene->end(); });
    if (is_runtime_lost(released)) return released;

    if (with_scenes && released) {
        for (const ScenePicture& picture : data.pictures) layers_.emplace_back(picture.layer);
    }
    Result<> added = add_own_layers(data, with_scenes);
    if (added && with_scenes) added = hands.and_then([this] { return add_hands_in_front(); });
    if (is_runtime_lost(added)) return added;
    const Result<> ended = parts_.connection->runtime().end_frame(layers_);
    parts_.connection->note_submission(acquired_ ? (released ? ended : released) : acquired_);
    VERGENCE_TRY(ended);
    return released ? added : released;
}

Result<> Presenter::end(FrameData& data, bool with_scenes) {
    parts_.stats->end();
    std::unique_lock drawing(drawing_mutex_);
    const bool is_bound = parts_.graphics && parts_.graphics->traits().frame_threads == FrameThreads::same;
    Result<> sent;
    if (is_bound && data.status == Status::submitted && data.thread != std::this_thread::get_id()) {
        sent = fail(ErrorCode::call_order, "to submit a frame on another thread, give the graphics a QueueLock");
    } else if (!is_exiting()) {
        sent = parts_.connection->absorb_loss(send(data, with_scenes));
        if (parts_.graphics) parts_.graphics->collect();
    }
    begun_.clear();
    awaits_hands_ = nullptr;
    hands_in_front_.forget();
    acquired_ = {};
    layers_.clear();
    placed_.clear();
    data.fade = {};
    data.hand_model.drop_hints();
    drawing.unlock();

    std::unique_lock lock(turn_mutex_);
    const auto ended = std::move(open_);
    const bool is_last = is_closed_;
    lock.unlock();
    frame_ended_.notify_all();
    if (is_last) disconnect();
    return sent;
}

Result<> Presenter::submit(FrameData& data, bool with_scenes) {
    switch (data.status.exchange(Status::submitted)) {
    case Status::open: VERGENCE_TRY(end(data, with_scenes)); break;
    case Status::placeholder: break;
    case Status::submitted: return fail(ErrorCode::call_order, "this frame was already submitted");
    case Status::overtaken:
        if (!std::exchange(data.pictures, {}).empty())
            return fail(ErrorCode::call_order,
                        "this frame went out with no scene when the next was asked for, or another session was opened");
    }
    return with_scenes && data.missing_views ? fail(*data.missing_views) : Result<>{};
}

Result<> Presenter::mirror(const FrameData& data, GpuImage& target, MirrorEyes eyes) {
    const std::scoped_lock drawing(drawing_mutex_);
    if (&target.device() != parts_.graphics.get())
        return fail(ErrorCode::invalid_argument, "the mirror's image must be on the session's own graphics device");
    if (data.status != Status::open) return parts_.graphics->draw(target, {0, 0, 0, 1}, {});
    VERGENCE_TRY(parts_.connection->absorb_loss(draw_hands(data)));
    for (SceneTargets* scene : begun_) VERGENCE_TRY(scene->resolve());
    VERGENCE_TRY(parts_.overlays->upload_waiting());
    parts_.overlays->place_all(placed_);
    Result<> drawn = mirror_.draw(*parts_.graphics, target, data, placed_, hands_in_front_, eyes);
    placed_.clear();
    return drawn;
}

void Presenter::drop_swapchains() {
    if (!parts_.graphics) return;
    for (SceneTargets& scene : scenes_) scene.drop_targets(*parts_.graphics);
    overlay_layers_ = {};
    fade_layer_ = {};
    hands_in_front_ = {};
    uploaded_ = {};
    awaits_hands_ = nullptr;
    has_shown_ = false;
}

void Presenter::close() {
    {
        const std::scoped_lock lock(turn_mutex_);
        is_closed_ = true;
        if (open_ && parts_.graphics) {
            const std::scoped_lock listing(Lingering::all().mutex);
            std::erase_if(Lingering::all().presenters, [](const auto& other) { return other.expired(); });
            Lingering::all().presenters.push_back(weak_from_this());
            return;
        }
    }
    if (overtake()) disconnect();
}

Result<> Presenter::make_way(const void* runtime_key) {
    std::unique_lock lock(Lingering::all().mutex);
    const auto lingering = Lingering::all().presenters;
    lock.unlock();
    for (const auto& weak : lingering) {
        const auto presenter = weak.lock();
        if (presenter && presenter->parts_.runtime_key == runtime_key) VERGENCE_TRY(presenter->disconnect_now());
    }
    return {};
}

Result<> Presenter::disconnect_now() {
    const CallScope scope;
    {
        const std::scoped_lock lock(turn_mutex_);
        is_closed_ = true;
    }
    const bool has_turn = wait_for_turn();
    // The other thread may be waiting for a queue lock that this one holds.
    std::unique_lock drawing(drawing_mutex_, std::defer_lock);
    for (const Time deadline = steady_now() + longest_wait_to_disconnect; !drawing.try_lock();) {
        if (steady_now() > deadline)
            return fail(ErrorCode::call_order, "another thread is still submitting a frame of the closed session");
        sleep_for(IdlePace::period);
    }
    if (!has_turn) overtake();
    disconnect();
    return {};
}

void Presenter::disconnect() {
    if (is_exiting()) return;
    const std::scoped_lock drawing(drawing_mutex_);
    const auto leave = [this] {
        // A driver that is still at work when the program exits may crash it.
        if (parts_.graphics) std::ignore = parts_.graphics->finish();
        drop_swapchains();
        parts_.connection->close();
    };
    const Graphics device = graphics();
    device ? device->tear_down(leave) : leave();
    if (device) device->collect();
    graphics_ending_.reset();
    const std::scoped_lock lock(turn_mutex_);
    parts_.graphics.reset();
}

}  // namespace vergence::detail
