#pragma once

#include <array>
#include <memory>

#include "graphics/graphics_device.hpp"
#include "graphics/opengl/functions.hpp"

namespace vergence::detail::opengl {

class GlGraphics;

/// Zero for the blue-first formats, which OpenGL has no name for.
GLenum internal_format(PixelFormat format);
GLenum texture_target(std::uint32_t layers, std::uint32_t samples);

bool can_make_views(const Functions& gl);

/// Asks about the image at `attachment` of the framebuffer that is bound.
GLint attachment_value(const Functions& gl, GLenum binding, GLenum attachment, GLenum name);

Result<bool> has_signalled(const Functions& gl, GLsync sync, bool wait);

/// What was made for one image.
struct ImageObjects {
    GLuint texture = 0;
    GLuint plain_view = 0;
    std::array<GLuint, 2> renderbuffers{};  ///< By layer, in place of a multisampled texture before OpenGL ES 3.2.
    std::array<GLuint, 2> framebuffers{};   ///< By layer.
    GLuint staging = 0;                     ///< A pixel buffer.
    GLsync read = nullptr;                  ///< Signals that `staging` has the pixels.

    void destroy(const Functions& gl) const;
};

/// Stored with its bottom row first, as programs and runtimes have them; but pixels that are uploaded stay as they
/// came, until it is drawn over. The functions that are not const need a `SavedState`.
class GlImage final : public GpuImage {
public:
    enum class Kind { texture, program_framebuffer };

    /// `name` is 0 for our own, which is to be allocated first.
    GlImage(std::shared_ptr<GlGraphics> graphics, const ImageSpec& spec, Kind kind, GLuint name);
    ~GlImage() override;

    Image image() const override;
    const GraphicsDevice& device() const override;
    bool has_bottom_row_first() const override { return !is_uploaded_; }

    /// For a program's framebuffer, the copy that `prepare_to_sample` makes.
    GLuint texture() const { return copy_ ? copy_->name_ : name_; }
    Result<> prepare_to_sample();
    GLenum target() const { return texture_target(spec().layers, spec().samples); }

    /// Of its framebuffers, and as the program is given it.
    PixelFormat drawn_format() const { return drawn_format_; }

    Result<> allocate();
    /// For `ImageSpec::plain_view`. Without texture views, desktop OpenGL stores colour as it is unless
    /// `GL_FRAMEBUFFER_SRGB` is on.
    void add_plain_view();
    Result<> upload(const Pixels& pixels);
    Result<> start_reading();
    Result<bool> finish_reading(Pixels& pixels, bool wait);

    /// Zero unless this very one has been made.
    GLuint known_framebuffer(std::uint32_t layer, const GlImage* depth) const;

    /// Binds a layer to `binding`, along with that of `depth`. Without one, it keeps the depth that it had.
    Result<> bind_framebuffer(GLenum binding, std::uint32_t layer = 0, const GlImage* depth = nullptr);

private:
    Result<> allocate_renderbuffers();
    bool has_renderbuffers() const { return objects_.renderbuffers[0] != 0; }
    void note_encoding(GLenum binding);
    void attach(GLenum binding, GLenum attachment, std::uint32_t layer) const;
    GLuint drawn_name() const { return objects_.plain_view != 0 ? objects_.plain_view : name_; }

    std::shared_ptr<GlGraphics> graphics_;
    const Functions& gl_;
    Kind kind_;
    GLuint name_;
    PixelFormat drawn_format_ = spec().format;
    ImageObjects objects_;
    bool is_uploaded_ = false;
    std::unique_ptr<GlImage> copy_;
    std::array<const GlImage*, 2> depths_{};  ///< What each framebuffer has attached.
};

}  // namespace vergence::detail::opengl
