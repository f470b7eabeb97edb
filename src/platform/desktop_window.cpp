#include "platform/desktop_window.hpp"

#include <array>
#include <utility>

namespace vergence::detail {
namespace {

/// Bytes. No field on a panel is meant for more.
constexpr std::size_t longest_paste = 1 << 16;

constexpr std::array<std::pair<int, bool DesktopKeys::*>, 8> repeating_keys{{{key::backspace, &DesktopKeys::backspace},
                                                                             {key::del, &DesktopKeys::del},
                                                                             {key::left, &DesktopKeys::left},
                                                                             {key::right, &DesktopKeys::right},
                                                                             {key::up, &DesktopKeys::up},
                                                                             {key::down, &DesktopKeys::down},
                                                                             {key::end, &DesktopKeys::end},
                                                                             {key::tab, &DesktopKeys::tab}}};

glm::ivec2 as_vector(Extent size) { return {size.width, size.height}; }

void append_utf8(std::string& text, std::uint32_t code_point) {
    const unsigned trailing = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    const unsigned lead = trailing == 0 ? 0 : 0xFF80U >> trailing;
    text += static_cast<char>(lead | code_point >> 6 * trailing);
    for (unsigned left = trailing; left-- > 0;) text += static_cast<char>(0x80U | (code_point >> 6 * left & 0x3FU));
}

}  // namespace

void DesktopWindow::note_key(int code, KeyAction action) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [its_code, went_down] : repeating_keys)
        input_.panel_keys.*went_down |= code == its_code && action != KeyAction::release;
    if (code < 0 || action == KeyAction::repeat) return;
    const auto index = static_cast<std::size_t>(code);
    held_[index] = action == KeyAction::press;
    if (action != KeyAction::press) return;
    input_.went_down.set(index);
    input_.down |= held_;
}

void DesktopWindow::note_all_released() {
    const std::scoped_lock lock(mutex_);
    held_.reset();
}

void DesktopWindow::note_character(char32_t code_point) {
    const std::scoped_lock lock(mutex_);
    append_utf8(input_.panel_keys.text, code_point);
}

void DesktopWindow::note_pasted(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    if (text.size() <= longest_paste) input_.panel_keys.text += text;
}

void DesktopWindow::note_cursor(glm::vec2 pixels) {
    const std::scoped_lock lock(mutex_);
    if (held_[key::right_button]) input_.drag += pixels - input_.cursor.value_or(pixels);
    input_.cursor = pixels;
}

void DesktopWindow::note_hover(bool is_over) {
    const std::scoped_lock lock(mutex_);
    input_.hovered = is_over;
}

void DesktopWindow::note_wheel(float notches_up) {
    const std::scoped_lock lock(mutex_);
    input_.wheel += notches_up;
}

void DesktopWindow::note_size(Extent pixels) {
    const std::scoped_lock lock(mutex_);
    newest_size_ = pixels;
}

void DesktopWindow::note_input(const DesktopInput& later) {
    const std::scoped_lock lock(mutex_);
    held_ = later.down;
    if (later.went_down.any()) input_.down |= later.down;
    input_.went_down |= later.went_down;
    input_.cursor = later.cursor;
    input_.drag += later.drag;
    input_.wheel += later.wheel;
    input_.hovered = later.hovered;
}

Result<> DesktopWindow::poll(DesktopInput& input) {
    if (Result<> received = receive_events(); !received) {
        input = {};
        return received;
    }
    const std::scoped_lock lock(mutex_);
    size_ = newest_size_;
    input = std::exchange(input_, {.cursor = input_.cursor, .hovered = input_.hovered});
    input.down |= held_;

    DesktopKeys& keys = input.panel_keys;
    keys.escape = input.went_down[key::escape];
    keys.enter = input.went_down[key::enter] || input.went_down[key::keypad_enter];
    keys.home = input.went_down[key::home];
    keys.shift = input.down[key::left_shift] || input.down[key::right_shift];
    keys.page_up = input.down[key::page_up];
    keys.page_down = input.down[key::page_down];
    return {};
}

void DesktopWindow::show(Pixels& picture, float zoom) {
    {
        const std::scoped_lock lock(mutex_);
        next_.window_size = size_;
        next_.zoom = zoom;
        std::swap(next_.picture, picture);
        has_next_ = true;
    }
    request_drawing();
}

void DesktopWindow::set_legend(Pixels legend) {
    const std::scoped_lock lock(mutex_);
    next_.legend = std::make_shared<const Pixels>(std::move(legend));
}

void DesktopWindow::take_content(Content& shown) {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(has_next_, false)) return;
    std::swap(shown.picture, next_.picture);
    shown.window_size = next_.window_size;
    shown.zoom = next_.zoom;
    shown.legend = next_.legend;
}

DesktopWindow::Content::Place DesktopWindow::Content::legend_place() const {
    const glm::ivec2 size = legend ? as_vector(legend->size) : glm::ivec2(0);
    return {{0, as_vector(window_size).y - size.y}, size};
}

DesktopWindow::Content::Place DesktopWindow::Content::picture_place() const {
    const glm::ivec2 room(window_size.width, legend_place().corner.y);
    const glm::ivec2 covered(glm::vec2(as_vector(picture.size)) * zoom + 0.5F);
    return {(room - covered) / 2, covered};
}

}  // namespace vergence::detail
