#include "overlay/overlay_registry.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "base/try.hpp"
#include "graphics/upload.hpp"

namespace vergence::detail {

Error OverlayRegistry::refusal() const {
    return {ErrorCode::call_order, is_closed_ ? "the session has closed" : "an overlay needs a session with graphics"};
}

Result<Graphics> OverlayRegistry::graphics() const {
    const std::scoped_lock lock(mutex_);
    return graphics_ ? Result<Graphics>(graphics_) : fail(refusal());
}

Result<Overlay> OverlayRegistry::add(std::string key, const OverlayOptions& options) {
    const std::scoped_lock lock(mutex_);
    if (!graphics_) return fail(refusal());
    VERGENCE_TRY(check(options));
    std::erase_if(entries_, [](const Entry& entry) { return entry.state.expired(); });
    if (std::ranges::count(entries_, key, &Entry::key) != 0)
        return fail(ErrorCode::invalid_argument, fmt::format("there is already an overlay with the key \"{}\"", key));

    auto state = std::make_shared<OverlayState>();
    state->registry = shared_from_this();
    state->key = key;
    state->is_laser = key.starts_with(laser_key_prefix);
    state->content = {options, std::make_shared<const PanelLabel>(PanelLabel{++last_id_, key})};
    entries_.push_back({std::move(key), state});
    return Overlay(std::move(state));
}

std::optional<Overlay> OverlayRegistry::find(std::string_view key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    auto state = found != entries_.end() ? found->state.lock() : nullptr;
    return state ? std::optional(Overlay(std::move(state))) : std::nullopt;
}

void OverlayRegistry::close() {
    // Destroyed once the lock is free.
    Graphics graphics;
    std::vector<std::tuple<std::shared_ptr<OverlayState>, OverlayContent, Texture>> held;

    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    graphics.swap(graphics_);
    for (const Entry& entry : std::exchange(entries_, {})) {
        if (const auto state = entry.state.lock()) {
            held.emplace_back(state, std::exchange(state->content, {state->content.options}),
                              std::move(state->uploaded));
        }
    }
}

Rig OverlayRegistry::rig() const {
    const std::scoped_lock lock(mutex_);
    return anchors_.rig;
}

Result<> OverlayRegistry::upload(OverlayState& state, const Pixels& pixels, Blend blend, std::uint64_t overruled) {
    Graphics device;
    VERGENCE_TRY(store(graphics(), device));
    Texture texture;
    VERGENCE_TRY(edit(state, [&](const OverlayState&) { texture = state.uploaded; }));
    VERGENCE_TRY(detail::upload(*device, pixels, texture));
    Texture shown = texture;
    return edit(state, [&, opacity = OpacityMap(pixels)](const OverlayState&) {
        state.uploaded.swap(texture);
        if (state.waiting.overruled != overruled) return;
        state.content.picture.swap(shown);
        state.content.blend = blend;
        state.content.opacity = opacity;
        ++state.content.picture_revision;
    });
}

Result<> OverlayRegistry::upload_waiting() {
    std::unique_lock lock(mutex_);
    for (const Entry& entry : entries_) {
        if (auto state = entry.state.lock()) uploading_.push_back(std::move(state));
    }
    Result<> uploaded;
    for (const auto& state : uploading_) {
        WaitingPixels& waiting = state->waiting;
        if (!std::exchange(waiting.is_new, false)) continue;
        std::swap(waiting.newest, waiting.sending);
        const auto [blend, overruled] = std::pair(waiting.blend, waiting.overruled);
        lock.unlock();
        if (auto result = upload(*state, waiting.sending, blend, overruled); !result) uploaded = std::move(result);
        lock.lock();
    }
    lock.unlock();
    uploading_.clear();
    return uploaded;
}

void OverlayRegistry::move(OverlayState& state, const Pose& by) {
    const std::scoped_lock lock(mutex_);
    if (const auto pose = moved_pose(state.content.options, anchors_, by)) state.content.options.pose = pose;
}

PlacedOverlay OverlayRegistry::place_locked(std::shared_ptr<OverlayState> state) const {
    const OverlayContent& content = state->content;
    const bool shows = content.picture && content.options.alpha > 0.0F;
    PlacedOverlay placed{content, std::move(state)};
    placed.head = anchors_.head.value_or(Pose{});
    if (content.options.projection == OverlayProjection::panel) {
        if (shows) placed.shape = detail::place(content.options, content.picture->spec().size, anchors_);
        placed.in_dashboard = content.options.anchor == Anchor::dashboard && anchors_.has_dashboard;
    } else if (const auto pose = shows ? anchored(content.options, anchors_) : std::nullopt) {
        placed.sphere = glm::normalize(pose->orientation);
    }
    return placed;
}

PlacedOverlay OverlayRegistry::place(std::shared_ptr<OverlayState> state) const {
    const std::scoped_lock lock(mutex_);
    return place_locked(std::move(state));
}

void OverlayRegistry::place_all(std::vector<PlacedOverlay>& placed) {
    {
        const std::scoped_lock lock(mutex_);
        for (const Entry& entry : entries_) {
            if (auto state = entry.state.lock()) placed.push_back(place_locked(std::move(state)));
        }
    }
    std::ranges::sort(placed, {}, [](const PlacedOverlay& one) {
        return std::tuple(one.options.above_fade, one.options.sort_order, one.label->id);
    });
}

}  // namespace vergence::detail
