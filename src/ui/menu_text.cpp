#include "ui/menu_text.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace vergence::detail {
namespace {

// Pixels.
constexpr Extent atlas_size{1024, 768};
constexpr float margin = 4;  ///< For what a letter overhangs.
constexpr float row_pitch = static_cast<float>(TextSize::heading) + 2 * margin;

constexpr std::size_t usual_letters = 1024;

bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

/// Whole pixels, which keeps letters sharp.
float advance_of(std::string_view letter, TextSize size) {
    return std::round(Canvas::text_width(static_cast<float>(size), letter));
}

}  // namespace

std::string_view take_letter(std::string_view& words) {
    std::size_t length = 1;
    while (length < std::min<std::size_t>(words.size(), 4) && is_continuation(words[length])) ++length;
    const std::string_view letter = words.substr(0, length);
    words.remove_prefix(length);
    return letter;
}

MenuText::MenuText() : atlas_(atlas_size, {255, 255, 255, 0}) {
    written_.reserve(usual_letters);
    // So that a number that changes needs no new letter.
    for (const TextSize size : {TextSize::note, TextSize::body}) write({}, "0123456789.", size);
    written_.clear();
}

const MenuText::Glyph& MenuText::glyph(std::string_view letter, TextSize size) {
    const auto [entry, is_new] = glyphs_.try_emplace({size, std::string(letter)});
    Glyph& found = entry->second;
    if (!is_new) return found;

    found.advance = advance_of(letter, size);
    const glm::vec2 cell = glm::vec2(found.advance, static_cast<float>(size)) + 2 * margin;
    if (next_cell_.x + cell.x > atlas_size.width) next_cell_ = {0, next_cell_.y + row_pitch};
    if (next_cell_.y + row_pitch > atlas_size.height) return found;
    found.cell = {next_cell_, next_cell_ + cell};
    atlas_.text(next_cell_ + margin, static_cast<float>(size), Canvas::Color(255), letter);
    next_cell_.x += cell.x;
    return found;
}

void MenuText::write(glm::vec2 corner, std::string_view words, TextSize size, PanelColor color) {
    corner = glm::round(corner) - margin;
    while (!words.empty()) {
        const auto& [cell, advance] = glyph(take_letter(words), size);
        written_.push_back({corner, cell, color});
        corner.x += advance;
    }
}

float MenuText::width(std::string_view words, TextSize size) {
    float sum = 0;
    while (!words.empty()) sum += advance_of(take_letter(words), size);
    return sum;
}

std::string_view MenuText::end_within(float room, std::string_view words, TextSize size) {
    for (float left = width(words, size); left > room && !words.empty();) left -= advance_of(take_letter(words), size);
    return words;
}

Result<> MenuText::flush(const Graphics& graphics, PanelMesh& mesh) {
    Result<> uploaded;
    if (uploaded_glyphs_ != glyphs_.size()) uploaded = upload_picture(graphics, atlas_.pixels(), texture_);
    if (uploaded) {
        uploaded_glyphs_ = glyphs_.size();
        const glm::vec2 whole(atlas_size.width, atlas_size.height);
        for (const auto& [corner, cell, color] : written_)
            add_picture(mesh, {corner, corner + cell.size()}, texture_.get(), {cell.min / whole, cell.max / whole},
                        color);
    }
    written_.clear();
    return uploaded;
}

}  // namespace vergence::detail
