#include "ui/menu_widgets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vergence::detail {
namespace {

// Pixels.
constexpr float knob_width = 28;
constexpr float knob_inset = 2;
constexpr float caret_width = 2;

constexpr std::size_t most_typed = 31;

/// Where the middle of a slider's knob can be.
std::pair<float, float> travel_of(PixelBox box) {
    return {box.min.x + knob_inset + knob_width / 2, box.max.x - knob_inset - knob_width / 2};
}

}  // namespace

void MenuWidgets::start(const PanelInput& input, const DesktopKeys& keys, PanelMesh& mesh) {
    mesh_ = &mesh;
    keys_ = &keys;
    mouse_ = input.mouse;
    went_down_ = !std::exchange(down_, input.down) && down_;
    if (went_down_ || keys.escape) edited_.reset();
}

Result<> MenuWidgets::finish(const Graphics& graphics) {
    if (!down_) held_.reset();
    return text_.flush(graphics, *mesh_);
}

void MenuWidgets::interrupt() {
    held_.reset();
    edited_.reset();
    down_ = tabs_on_ = false;
}

bool MenuWidgets::is_held(PixelBox box) {
    if (went_down_ && is_under_mouse(box)) held_ = box;
    return held_ == box;
}

void MenuWidgets::write_centred(PixelBox box, std::string_view label, PanelColor color) {
    text_.write(box.min + glm::vec2((box.size().x - MenuText::width(label)) / 2, padding.y), label, TextSize::body,
                color);
}

bool MenuWidgets::button(PixelBox box, std::string_view label, bool is_lit, PanelColor color) {
    if (box == PixelBox{}) return false;
    const bool is_pressed = is_held(box) && is_under_mouse(box);
    const PanelColor lit = is_hovered(box) && !is_pressed ? theme::chosen_hovered : theme::chosen;
    const PanelColor unlit = is_hovered(box) ? theme::hovered : theme::control;
    add_box(*mesh_, box, is_lit || is_pressed ? lit : unlit, rounding);
    write_centred(box, label, color);
    return is_pressed && !down_;
}

std::optional<MenuWidgets::Drag> MenuWidgets::drag(PixelBox box) {
    if (!is_held(box) || !mouse_) return std::nullopt;
    const auto [first, last] = travel_of(box);
    if (down_) share_ = std::clamp((std::floor(mouse_->x) - first) / (last - first), 0.0F, 1.0F);
    return Drag{share_, !down_};
}

void MenuWidgets::slider(PixelBox box, float share, std::string_view label) {
    if (box == PixelBox{}) return;
    const auto [first, last] = travel_of(box);
    const float left = std::lerp(first, last, std::clamp(share, 0.0F, 1.0F)) - knob_width / 2;
    add_box(*mesh_, box, is_hovered(box) ? theme::hovered : theme::control, rounding);
    add_box(*mesh_, {{left, box.min.y + knob_inset}, {left + knob_width, box.max.y - knob_inset}}, theme::chosen,
            rounding - knob_inset);
    write_centred(box, label, theme::text);
}

void MenuWidgets::edit() {
    const DesktopKeys& keys = *keys_;
    if ((keys.backspace || keys.del || !keys.text.empty()) && std::exchange(is_selected_, false)) typed_.clear();
    if (keys.home || (keys.left && is_selected_)) caret_ = 0;
    if (keys.end) caret_ = typed_.size();
    is_selected_ &= !(keys.left || keys.right || keys.home || keys.end);
    if (keys.left && caret_ > 0) --caret_;
    caret_ = std::min(caret_ + (keys.right ? 1 : 0), typed_.size());

    if (keys.backspace && caret_ > 0) typed_.erase(--caret_, 1);
    if (keys.del) typed_.erase(caret_, 1);
    for (const char byte : keys.text) {
        // Fields hold numbers, so a byte of any other script only has to spoil one.
        const bool is_blank = byte == ' ' || (byte >= '\t' && byte <= '\r');
        if (!is_blank && typed_.size() < most_typed) typed_.insert(caret_++, 1, byte > ' ' && byte <= '~' ? byte : '?');
    }
}

void MenuWidgets::begin_editing(PixelBox box, std::string_view value) {
    edited_ = box;
    typed_ = value;
    caret_ = typed_.size();
    is_selected_ = true;
}

std::optional<std::string_view> MenuWidgets::field(PixelBox box, std::string_view value) {
    if (box == PixelBox{}) return std::nullopt;
    const bool is_tabbed_to = std::exchange(tabs_on_, false);
    if (is_tabbed_to || (is_held(box) && went_down_)) begin_editing(box, value);
    const bool is_edited = edited_ == box;
    if (is_edited && !is_tabbed_to) edit();

    // The caret stays in sight.
    const float room = box.size().x - 1.5F * padding.x;
    const std::string_view whole = is_edited ? typed_ : value;
    const std::size_t caret = is_edited ? caret_ : whole.size();
    const std::string_view before = MenuText::end_within(room, whole.substr(0, caret));
    std::string_view shown = whole.substr(caret - before.size());
    while (MenuText::width(shown) > room) shown.remove_suffix(1);

    const PixelBox line{box.min + padding, {box.min.x + padding.x + MenuText::width(shown), box.max.y - padding.y}};
    add_box(*mesh_, box, is_edited || is_hovered(box) ? theme::hovered : theme::control, rounding);
    text_.write(line.min, shown);
    if (!is_edited) return std::nullopt;

    if (is_selected_) add_box(*mesh_, line, theme::chosen);
    const float x = line.min.x + MenuText::width(before);
    add_box(*mesh_, {{x, line.min.y}, {x + caret_width, line.max.y}}, theme::text);
    if (is_tabbed_to || !(keys_->enter || keys_->tab)) return std::nullopt;
    edited_.reset();
    tabs_on_ = keys_->tab;
    return typed_;
}

}  // namespace vergence::detail
