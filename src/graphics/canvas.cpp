#include "graphics/canvas.hpp"

#include <bit>
#include <cstring>
#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <stb_truetype.h>

#include "graphics/font.hpp"

namespace vergence::detail {
namespace {

const stbtt_fontinfo* font() {
    static const stbtt_fontinfo info = [] {
        stbtt_fontinfo parsed{};
        stbtt_InitFont(&parsed, built_in_font().data(), 0);
        return parsed;
    }();
    return &info;
}

/// Takes the first character off UTF-8 text.
int take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const int length = std::countl_one(lead);
    int character = lead & (0x7F >> length);
    text.remove_prefix(1);
    for (int i = 1; i < length && !text.empty() && (text.front() & 0xC0) == 0x80; ++i, text.remove_prefix(1)) {
        character = (character & 0x7FFF) << 6 | (text.front() & 0x3F);
    }
    return character;
}

float advance_of(int character, float scale) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(font(), character, &advance, nullptr);
    return static_cast<float>(advance) * scale;
}

}  // namespace

Canvas::Canvas(Extent size, Color background) : pixels_{size} {
    pixels_.rgba.resize(std::size_t{size.width} * size.height * 4);
    for (std::size_t i = 0; i < pixels_.rgba.size(); i += 4) std::memcpy(&pixels_.rgba[i], &background, 4);
}

void Canvas::cover(glm::ivec2 pixel, Color color, float coverage) {
    const glm::uvec2 at(pixel);
    if (coverage <= 0.0F || at.x >= pixels_.size.width || at.y >= pixels_.size.height) return;
    std::uint8_t* bytes = &pixels_.rgba[(std::size_t{at.y} * pixels_.size.width + at.x) * 4];
    const glm::vec4 below(bytes[0], bytes[1], bytes[2], bytes[3]);
    const float above = static_cast<float>(color.a) * coverage;
    const float alpha = above + below.a * (1.0F - above / 255.0F);
    if (alpha == 0.0F) return;
    const Color mixed(glm::vec4(glm::mix(glm::vec3(below), glm::vec3(color), above / alpha), alpha) + 0.5F);
    std::memcpy(bytes, &mixed, 4);
}

void Canvas::rounded_box(glm::vec2 corner, glm::vec2 size, float radius, Color color) {
    const glm::ivec2 first(glm::floor(corner));
    const glm::ivec2 end(glm::ceil(corner + size));
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const glm::vec2 outside_core =
                glm::abs(glm::vec2(x, y) + 0.5F - corner - size / 2.0F) - size / 2.0F + radius;
            cover({x, y}, color, glm::min(radius + 0.5F - glm::length(glm::max(outside_core, 0.0F)), 1.0F));
        }
    }
}

float Canvas::text_width(float height, std::string_view text) {
    const float scale = stbtt_ScaleForPixelHeight(font(), height);
    float width = 0.0F;
    while (!text.empty()) width += advance_of(take_character(text), scale);
    return width;
}

void Canvas::text(glm::vec2 corner, float height, Color color, std::string_view text) {
    const float scale = stbtt_ScaleForPixelHeight(font(), height);
    int ascent = 0;
    stbtt_GetFontVMetrics(font(), &ascent, nullptr, nullptr);
    glm::vec2 pen(corner.x, glm::round(corner.y + static_cast<float>(ascent) * scale));

    while (!text.empty()) {
        const int character = take_character(text);
        glm::ivec2 size(0);
        glm::ivec2 offset(0);
        unsigned char* glyph = stbtt_GetCodepointBitmapSubpixel(font(), scale, scale, glm::fract(pen.x), 0.0F,
                                                                character, &size.x, &size.y, &offset.x, &offset.y);
        for (int i = 0; glyph != nullptr && i < size.x * size.y; ++i) {
            cover(glm::ivec2(pen) + offset + glm::ivec2(i % size.x, i / size.x), color,
                  static_cast<float>(glyph[i]) / 255);
        }
        stbtt_FreeBitmap(glyph, nullptr);
        pen.x += advance_of(character, scale);
    }
}

}  // namespace vergence::detail
