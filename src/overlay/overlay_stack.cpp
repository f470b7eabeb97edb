#include "overlay/overlay_stack.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include <fmt/core.h>

#include <vergence/log.hpp>

#include "base/try.hpp"

namespace vergence::detail {
namespace {

/// With a stick pushed all the way.
constexpr float notches_a_second = 8.0F;

Role role_of(Pointer pointer) { return pointer == Pointer::left_hand ? Role::left_hand : Role::right_hand; }

std::optional<Ray> ray_of(std::span<const Device> devices, Role role) {
    const Device* device = find_device(devices, role);
    if (device == nullptr || !device->aim) return std::nullopt;
    return Ray{device->aim->position, device->aim->orientation * glm::vec3(0, 0, -1)};
}

PointerInput input_of(const Controller& hand, Seconds elapsed) {
    return {hand.held(Alias::ui_click), hand.just_pressed(Alias::ui_click), hand.cancelled(Alias::ui_click),
            hand.pad().y * notches_a_second * elapsed.count()};
}

}  // namespace

OverlayStack::OverlayStack(Graphics graphics) : shared_(std::make_shared<OverlayShared>()) {
    shared_->graphics = std::move(graphics);
}

Result<Overlay> OverlayStack::add(std::string key, const OverlayOptions& options) {
    if (!shared_->graphics) return fail(ErrorCode::call_order, "an overlay needs a session with graphics");
    VERGENCE_TRY(check(options));
    if (find(key))
        return fail(ErrorCode::invalid_argument, fmt::format("there is already an overlay with the key \"{}\"", key));
    auto label = std::make_shared<const PanelLabel>(PanelLabel{++last_id_, key});
    auto state = std::make_shared<OverlayState>(OverlayState{shared_, std::move(key), options, std::move(label)});
    const std::scoped_lock lock(shared_->mutex);
    entries_.push_back({state});
    return Overlay(std::move(state));
}

std::optional<Overlay> OverlayStack::find(std::string_view key) const {
    const std::scoped_lock lock(shared_->mutex);
    for (const Entry& entry : entries_) {
        if (auto overlay = entry.overlay.lock(); overlay && overlay->key == key) return Overlay(std::move(overlay));
    }
    return std::nullopt;
}

void OverlayStack::gather(std::vector<Live>& live) const {
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (auto overlay = entries_[index].overlay.lock()) live.push_back({overlay, index, overlay->shape()});
    }
    std::ranges::sort(live, {}, [](const Live& one) {
        return std::tuple(one.overlay->options.above_fade, one.overlay->options.sort_order, one.entry);
    });
}

void OverlayStack::set_dashboard(bool exists, const Snapshot& snapshot) {
    const std::scoped_lock lock(shared_->mutex);
    shared_->has_dashboard = exists;
    tab_pointers_ = snapshot.tab_pointers;
    if (!snapshot.connected) tab_pointers_.clear();
}

void OverlayStack::set_desktop_pointer(const DesktopPointer& pointer) { desktop_ = pointer; }

void OverlayStack::aim(Input& input, bool focused) {
    const std::scoped_lock lock(shared_->mutex);
    gather(pointed_);
    for (const Pointer pointer : all_pointers) {
        const bool is_hand = pointer != Pointer::desktop;
        std::optional<Ray> ray = desktop_.ray;
        if (is_hand)
            ray = focused && input.controller(role_of(pointer)).enabled()
                      ? ray_of(shared_->anchors.devices, role_of(pointer))
                      : std::nullopt;

        Aim& aim = aims_[static_cast<std::size_t>(pointer)] = {};
        for (const auto& [overlay, entry, shape] : pointed_) {
            if (!ray || !shape || !overlay->options.mouse_input || overlay->left_out || overlay->in_dashboard())
                continue;
            if (const auto hit = shape->hit(*ray)) aim = {overlay.get(), hit->uv * overlay->options.mouse_scale};
        }
        if (is_hand) input.set_on_interface(role_of(pointer), aim.overlay != nullptr);
    }
    pointed_.clear();
}

void OverlayStack::follow_laser(OverlayState& tab, bool listens) const {
    const auto found = std::ranges::find(tab_pointers_, tab.label->id, &TabPointer::overlay);
    const TabPointer laser = listens && found != tab_pointers_.end() ? *found : TabPointer{};
    const bool was_pressed = std::exchange(tab.laser_was_pressed, laser.pressed);
    for (std::size_t i = 0; i < all_pointers.size(); ++i) {
        const bool holds_it = all_pointers[i] == laser.pointer;
        const auto position = holds_it && laser.uv ? std::optional(*laser.uv * tab.options.mouse_scale) : std::nullopt;
        const PointerInput button{holds_it && laser.pressed, laser.pressed && !was_pressed, false, laser.scroll};
        tab.trackers[i].update(all_pointers[i], position, button, tab.mouse_events);
    }
}

void OverlayStack::point(const Input& input, Seconds elapsed) {
    const std::array<PointerInput, all_pointers.size()> inputs{
        input_of(input.left(), elapsed), input_of(input.right(), elapsed),
        PointerInput{desktop_.pressed, desktop_.pressed && !desktop_was_pressed_, false,
                     std::exchange(desktop_.scroll, 0.0F)}};
    desktop_was_pressed_ = desktop_.pressed;
    {
        const std::scoped_lock lock(shared_->mutex);
        gather(pointed_);
    }

    for (const Live& live : pointed_) {
        OverlayState& overlay = *live.overlay;
        overlay.mouse_events.clear();
        if (overlay.in_dashboard()) {
            follow_laser(overlay, live.shape && overlay.options.mouse_input);
            continue;
        }
        for (std::size_t i = 0; i < all_pointers.size(); ++i) {
            const auto position = aims_[i].overlay == &overlay ? std::optional(aims_[i].position) : std::nullopt;
            const PointerInput& button = live.shape ? inputs[i] : PointerInput{};
            overlay.trackers[i].update(all_pointers[i], position, button, overlay.mouse_events);
        }
    }
    for (const Live& live : pointed_) live.overlay->mouse_handlers.emit_each(live.overlay->mouse_events);
    pointed_.clear();
}

void OverlayStack::leave_out_past(std::size_t room) {
    // Menus come first, then the rest from the top down.
    for (const bool menus : {true, false}) {
        for (const Live& live : std::views::reverse(submitted_)) {
            OverlayState& overlay = *live.overlay;
            if ((overlay.options.above_fade && overlay.options.mouse_input) != menus) continue;
            const std::size_t needed = live.shape ? OverlaySurface::layers_needed(overlay.options) : 0;
            const bool fits = needed <= room;
            room -= fits ? needed : 0;
            if (!fits && !overlay.left_out) {
                log(LogLevel::warning,
                    fmt::format("the overlay \"{}\" is left out: the runtime takes no more layers", overlay.key));
            }
            overlay.left_out = !fits;
        }
    }
}

Result<> OverlayStack::add_layers(const LayerFrame& frame, std::size_t room, std::vector<Layer>& layers,
                                  std::size_t& fade_index) {
    const std::scoped_lock lock(shared_->mutex);
    std::erase_if(entries_, [](const Entry& entry) { return entry.overlay.expired(); });
    gather(submitted_);
    leave_out_past(room);

    Result<> added;
    fade_index = layers.size();
    for (const auto& [overlay, entry, shape] : submitted_) {
        if (!shape || overlay->left_out) continue;
        // One overlay's trouble must not take the others away, least of all the menu.
        if (auto result = entries_[entry].surface.add_layers(frame, *overlay, *shape, layers); !result)
            added = std::move(result);
        if (!overlay->options.above_fade) fade_index = layers.size();
        if (!added && added.error().code == ErrorCode::runtime_lost) break;
    }
    submitted_.clear();

    return added;
}

void OverlayStack::drop_swapchains() {
    const std::scoped_lock lock(shared_->mutex);
    for (Entry& entry : entries_) entry.surface = {};
}

}  // namespace vergence::detail
