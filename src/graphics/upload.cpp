#include "graphics/upload.hpp"

#include "base/try.hpp"

namespace vergence::detail {

Result<> upload(GraphicsDevice& graphics, const Pixels& pixels, Texture& texture) {
    if (pixels.rgba.empty() || pixels.rgba.size() != std::size_t{pixels.size.width} * pixels.size.height * 4) {
        return fail(ErrorCode::invalid_argument,
                    "a picture needs a size above zero, and four bytes for each of its pixels");
    }
    if (!texture || texture->spec().size != pixels.size)
        VERGENCE_TRY(store(graphics.create_image({pixels.size}), texture));
    return graphics.upload(*texture, pixels);
}

}  // namespace vergence::detail
