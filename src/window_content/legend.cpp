#include "window_content/legend.hpp"

#include <algorithm>
#include <vector>

#include "graphics/canvas.hpp"

namespace vergence::detail {
namespace {

constexpr float text_height = 15.0F;
constexpr float row_height = 26.0F;
constexpr float margin = 10.0F;
constexpr glm::vec2 cap_padding{6.0F, 3.0F};
constexpr float cap_height = text_height + 2 * cap_padding.y;
constexpr float hint_gap = 18.0F;
constexpr float title_width = 84.0F;

float cap_width(const KeyHint& hint) { return Canvas::text_width(text_height, hint.keys) + 2 * cap_padding.x; }

void paint_hint(Canvas& canvas, glm::vec2 corner, const KeyHint& hint) {
    const std::uint8_t alpha = hint.dimmed ? 80 : 255;
    const float cap = cap_width(hint);
    canvas.rounded_box(corner, {cap, cap_height}, 4.0F, {58, 65, 79, alpha});
    canvas.text(corner + cap_padding, text_height, {240, 243, 248, alpha}, hint.keys);
    canvas.text(corner + cap_padding + glm::vec2(cap, 0), text_height, {168, 176, 190, alpha}, hint.does);
}

}  // namespace

Pixels paint_legend(std::span<const KeyGroup> groups, std::uint32_t width) {
    if (groups.empty()) return {};
    const bool titled = std::ranges::any_of(groups, [](const KeyGroup& group) { return !group.title.empty(); });
    const float indent = margin + (titled ? title_width : 0.0F);

    std::vector<glm::vec2> corners;  // Of each group's title, and then of its hints.
    float top = margin;
    for (const KeyGroup& group : groups) {
        corners.emplace_back(margin, top + cap_padding.y);
        glm::vec2 pen(indent, top);
        for (const KeyHint& hint : group.hints) {
            const float length = cap_width(hint) + cap_padding.x + Canvas::text_width(text_height, hint.does);
            const bool fits = pen.x + length + margin <= static_cast<float>(width);
            if (!fits && pen.x > indent) pen = {indent, pen.y + row_height};
            corners.push_back(pen);
            pen.x += length + hint_gap;
        }
        top = pen.y + row_height;
    }

    Canvas canvas({width, static_cast<std::uint32_t>(top - row_height + cap_height + margin)}, {22, 25, 31, 255});
    auto corner = corners.begin();
    for (const KeyGroup& group : groups) {
        canvas.text(*corner++, text_height, {236, 184, 110, 255}, group.title);
        for (const KeyHint& hint : group.hints) paint_hint(canvas, *corner++, hint);
    }
    return canvas.pixels();
}

}  // namespace vergence::detail
