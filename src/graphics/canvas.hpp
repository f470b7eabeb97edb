#pragma once

#include <string_view>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>

#include <vergence/pixels.hpp>

namespace vergence::detail {

/// Paints labels and small panels in memory. Places and sizes are in pixels, from the top left.
class Canvas {
public:
    using Color = glm::u8vec4;  ///< sRGB, with straight alpha.

    Canvas(Extent size, Color background);

    void rounded_box(glm::vec2 corner, glm::vec2 size, float radius, Color color);

    /// One line of UTF-8. `corner` is the top left of a line that is `height` high.
    void text(glm::vec2 corner, float height, Color color, std::string_view text);
    static float text_width(float height, std::string_view text);

    const Pixels& pixels() const { return pixels_; }

private:
    void cover(glm::ivec2 pixel, Color color, float coverage);

    Pixels pixels_;
};

}  // namespace vergence::detail
