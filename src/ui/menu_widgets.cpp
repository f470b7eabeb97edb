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
    if (went_down_) edited_.reset();
}

Result<> MenuWidgets::finish(const Graphics& graphics) {
    if (!down_) held_.reset();
    return text_.flush(graphics, *mesh_);
}

void MenuWidgets::interrupt() {
    held_.reset();
    edited_.reset();
    down_ = false;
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
    const auto [first, last] = travel_of(box);
    const float left = std::lerp(first, last, std::clamp(share, 0.0F, 1.0F)) - knob_width / 2;
    add_box(*mesh_, box, is_hovered(box) ? theme::hovered : theme::control, rounding);
    add_box(*mesh_, {{left, box.min.y + knob_inset}, {left + knob_width, box.max.y - knob_inset}}, theme::chosen,
            rounding - knob_inset);
    write_centred(box, label, theme::text);
}

void MenuWidgets::edit() {
    if ((keys_->backspace || !keys_->text.empty()) && std::exchange(is_selected_, false)) typed_.clear();
    if (keys_->backspace && !typed_.empty()) typed_.pop_back();
    for (const char byte : keys_->text) {
        // Fields hold numbers, so a byte of any other script only has to spoil one.
        if (byte != ' ' && typed_.size() < most_typed) typed_ += byte > ' ' && byte <= '~' ? byte : '?';
    }
}

std::optional<std::string_view> MenuWidgets::field(PixelBox box, std::string_view value) {
    if (is_held(box) && went_down_) {
        edited_ = box;
        typed_ = value;
        is_selected_ = true;
    }
    const bool is_edited = edited_ == box;
    if (is_edited) edit();

    const std::string_view shown = MenuText::end_within(box.size().x - 1.5F * padding.x, is_edited ? typed_ : value);
    const PixelBox line{box.min + padding, {box.min.x + padding.x + MenuText::width(shown), box.max.y - padding.y}};
    add_box(*mesh_, box, is_edited || is_hovered(box) ? theme::hovered : theme::control, rounding);
    text_.write(line.min, shown);
    if (!is_edited) return std::nullopt;

    if (is_selected_) add_box(*mesh_, line, theme::chosen);
    add_box(*mesh_, {{line.max.x, line.min.y}, {line.max.x + caret_width, line.max.y}}, theme::text);
    if (!keys_->enter) return std::nullopt;
    edited_.reset();
    return typed_;
}

}  // namespace vergence::detail
