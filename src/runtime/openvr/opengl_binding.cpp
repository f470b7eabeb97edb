#include <map>
#include <vector>

#include "graphics/opengl/gl_graphics.hpp"
#include "graphics/opengl/gl_image.hpp"
#include "runtime/openvr/texture_binding.hpp"

namespace vergence::detail::openvr {
namespace {

/// The texture's own, and not that of a view in which the program writes encoded colour.
std::uintptr_t name_of(const GpuImage& image) { return static_cast<const opengl::GlImage&>(image).texture(); }

/// OpenVR takes a texture's name, in whichever context is current.
class OpenGlBinding final : public TextureBinding {
public:
    using TextureBinding::TextureBinding;

    Result<> bind(const Client& /*client*/) override { return {}; }
    bool has_explicit_timing() const override { return false; }

    /// On Linux, SteamVR takes no half floats.
    bool takes(PixelFormat format) const override { return format == PixelFormat::rgba8_srgb; }
    bool keeps_first_size() const override { return true; }

    /// SteamVR remembers a texture's size by its name, and drivers give old names out again. So a name that SteamVR
    /// knows at another size is taken out of use, by a texture of one pixel.
    Result<Texture> create_image(const ImageSpec& spec) override {
        for (std::size_t tries = 0;; ++tries) {
            Result<Texture> image = graphics().create_image(spec);
            if (!image || !is_known_at_another_size(**image) || tries > sizes_.size()) return image;
            image->reset();
            VERGENCE_TRY(store(graphics().create_image({{1, 1}}), retired_.emplace_back()));
        }
    }

private:
    bool is_known_at_another_size(const GpuImage& image) const {
        const auto known = sizes_.find(name_of(image));
        return known != sizes_.end() && known->second != image.spec().size;
    }

    Result<> prepare(std::span<GpuImage* const> images, std::span<vr::Texture_t> textures) override {
        for (std::size_t i = 0; i < images.size(); ++i) {
            auto name = name_of(*images[i]);
            // A skybox's faces and a tab's icon do not come from `create_image`.
            if (is_known_at_another_size(*images[i])) {
                VERGENCE_TRY(store(create_image(images[i]->spec()), copies_.at(i)));
                VERGENCE_TRY(graphics().copy(*images[i], 0, *copies_[i]));
                name = name_of(*copies_[i]);
            }
            sizes_.try_emplace(name, images[i]->spec().size);
            textures[i] = {reinterpret_cast<void*>(name), vr::TextureType_OpenGL, vr::ColorSpace_Auto};
        }
        return {};
    }

    Result<> restore(std::span<GpuImage* const> /*images*/) override {
        static_cast<opengl::GlGraphics&>(graphics()).flush();  // Or the copy may wait in the driver past its frame.
        copies_ = {};
        return {};
    }

    std::map<std::uintptr_t, Extent> sizes_;  ///< Of every texture that has been lent.
    std::vector<Texture> retired_;
    std::array<Texture, most_at_once> copies_;  ///< Lent in place of the images.
};

}  // namespace

std::unique_ptr<TextureBinding> make_opengl_binding(GraphicsDevice& graphics) {
    return std::make_unique<OpenGlBinding>(graphics);
}

}  // namespace vergence::detail::openvr
