#include "transition/loading_pictures.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "graphics/canvas.hpp"

namespace vergence::detail {
namespace {

constexpr Canvas::Color nothing{0, 0, 0, 0};
constexpr Canvas::Color light{236, 240, 246, 255};

/// How many bytes of whole characters fit in `width`; at least one character.
std::size_t fitting(std::string_view text, float height, float width) {
    std::size_t length = 0;
    while (length < text.size()) {
        std::size_t end = length + 1;
        while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
        width -= Canvas::text_width(height, text.substr(length, end - length));
        if (width < 0.0F && length != 0) break;
        length = end;
    }
    return length;
}

/// Breaks at spaces where it can. What `most_lines` cannot hold gives way to an ellipsis.
std::vector<std::string> wrapped(std::string_view text, float height, float width, std::size_t most_lines) {
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() < most_lines) {
        std::size_t length = fitting(text, height, width - height);
        if (const std::size_t space = text.find_last_of(" /", length - 1);
            length < text.size() && space != std::string_view::npos)
            length = space + 1;
        std::ranges::replace_if(
            lines.emplace_back(text.substr(0, length)), [](unsigned char byte) { return byte < ' '; }, ' ');
        text.remove_prefix(length);
    }
    if (!text.empty()) lines.back() += "…";
    return lines;
}

}  // namespace

Pixels paint_caption(std::string_view text) {
    constexpr Extent size{768, 72};
    constexpr float height = 52.0F;
    Canvas canvas(size, nothing);
    for (const std::string& line : wrapped(text, height, size.width, 1)) {
        canvas.text({(size.width - Canvas::text_width(height, line)) / 2, 10.0F}, height, light, line);
    }
    return canvas.pixels();
}

Pixels paint_progress_bar(bool full) {
    Canvas canvas({512, 16}, nothing);
    canvas.rounded_box({2, 2}, {508, 12}, 6.0F,
                       full ? Canvas::Color{130, 205, 255, 255} : Canvas::Color{200, 208, 224, 70});
    return canvas.pixels();
}

Pixels paint_failure(std::string_view cause) {
    constexpr float width = 800.0F;
    constexpr float margin = 32.0F;
    constexpr float text_height = 32.0F;
    constexpr float line_height = 40.0F;
    const auto lines = wrapped(cause, text_height, width - 2 * margin, 6);
    const glm::vec2 size(width, 2 * margin + 52.0F + line_height * static_cast<float>(lines.size()));

    Canvas canvas({static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)}, nothing);
    canvas.rounded_box({2, 2}, size - 4.0F, 20.0F, {30, 33, 41, 255});
    canvas.text({margin, margin}, 40.0F, {255, 150, 130, 255}, "That did not work");
    glm::vec2 pen(margin, margin + 56.0F);
    for (const std::string& line : lines) {
        canvas.text(pen, text_height, light, line);
        pen.y += line_height;
    }
    return canvas.pixels();
}

}  // namespace vergence::detail
