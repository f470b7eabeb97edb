#include "hands/hints.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "graphics/canvas.hpp"
#include "graphics/upload.hpp"

namespace vergence::detail {
namespace {

constexpr std::size_t longest_text = 200;

Pixels paint_label(std::string_view text) {
    constexpr float text_height = 30;
    constexpr glm::vec2 margin{10, 5};
    const glm::uvec2 size(glm::vec2(Canvas::text_width(text_height, text), text_height) + 2.0F * margin);
    Canvas canvas({size.x, size.y}, {22, 26, 34, 255});
    canvas.text(margin, text_height, {232, 236, 243, 255}, text);
    return canvas.pixels();
}

}  // namespace

Result<> set_hint(Hints& hints, GraphicsDevice& graphics, Hand hand, Control control, std::string_view text) {
    if (text.size() > longest_text || text.find('\n') != std::string_view::npos)
        return fail(ErrorCode::invalid_argument, "a hint is one line of at most 200 bytes");
    const auto is_it = [&](const Hint& hint) { return hint.hand == hand && hint.control == control; };

    // So that a program can say the same in every frame.
    std::string_view before;
    for (const Hint& hint : hints ? std::span(*hints) : std::span<const Hint>()) {
        if (is_it(hint)) before = hint.text;
    }
    if (text == before) return {};

    std::vector<Hint> changed = hints ? *hints : std::vector<Hint>{};
    std::erase_if(changed, is_it);
    if (!text.empty()) {
        Texture label;
        VERGENCE_TRY(upload(graphics, paint_label(text), label));
        changed.insert(std::ranges::upper_bound(changed, control, {}, &Hint::control),
                       {hand, control, std::string(text), label});
    }
    hints = std::make_shared<const std::vector<Hint>>(std::move(changed));
    return {};
}

}  // namespace vergence::detail
