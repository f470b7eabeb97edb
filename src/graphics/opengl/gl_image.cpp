#include "graphics/opengl/gl_image.hpp"

#include <cstring>
#include <utility>

#include <fmt/core.h>

#include "base/try.hpp"
#include "graphics/opengl/gl_graphics.hpp"

namespace vergence::detail::opengl {
namespace {

GLsizeiptr byte_count(Extent size) { return GLsizeiptr{size.width} * size.height * 4; }

void copy_upside_down(const void* from, void* to, Extent size) {
    const std::size_t row = std::size_t{size.width} * 4;
    for (std::size_t y = 0; y < size.height; ++y) {
        std::memcpy(static_cast<std::byte*>(to) + (size.height - 1 - y) * row,
                    static_cast<const std::byte*>(from) + y * row, row);
    }
}

Result<> out_of_memory(Extent size) {
    return fail(ErrorCode::graphics_failed,
                fmt::format("OpenGL has no memory for an image of {}x{}", size.width, size.height));
}

/// `size` is width, height, layers and samples. Only a texture of this kind can have views, or samples in OpenGL ES.
void allocate_fixed(const Functions& gl, GLenum target, GLenum format, glm::ivec4 size) {
    switch (target) {
    case GL_TEXTURE_2D: return gl.TexStorage2D(target, 1, format, size.x, size.y);
    case GL_TEXTURE_2D_ARRAY: return gl.TexStorage3D(target, 1, format, size.x, size.y, size.z);
    case GL_TEXTURE_2D_MULTISAMPLE: return gl.TexStorage2DMultisample(target, size.w, format, size.x, size.y, GL_TRUE);
    default: return gl.TexStorage3DMultisample(target, size.w, format, size.x, size.y, size.z, GL_TRUE);
    }
}

void allocate_changeable(const Functions& gl, GLenum target, PixelFormat pixels, glm::ivec4 size) {
    const GLenum format = internal_format(pixels);
    const auto as_int = static_cast<GLint>(format);
    const GLenum channels = has_stencil(pixels) ? GL_DEPTH_STENCIL : (is_depth(pixels) ? GL_DEPTH_COMPONENT : GL_RGBA);
    const GLenum type = has_stencil(pixels) ? GL_UNSIGNED_INT_24_8 : GL_FLOAT;
    switch (target) {
    case GL_TEXTURE_2D: return gl.TexImage2D(target, 0, as_int, size.x, size.y, 0, channels, type, nullptr);
    case GL_TEXTURE_2D_ARRAY:
        return gl.TexImage3D(target, 0, as_int, size.x, size.y, size.z, 0, channels, type, nullptr);
    case GL_TEXTURE_2D_MULTISAMPLE: return gl.TexImage2DMultisample(target, size.w, format, size.x, size.y, GL_TRUE);
    default: return gl.TexImage3DMultisample(target, size.w, format, size.x, size.y, size.z, GL_TRUE);
    }
}

}  // namespace

bool can_make_views(const Functions& gl) {
    return gl.has(Feature::texture_views) && gl.has(Feature::multisample_storage) &&
           gl.has(Feature::multisample_arrays);
}

GLint attachment_value(const Functions& gl, GLenum binding, GLenum attachment, GLenum name) {
    GLint value = 0;
    gl.GetFramebufferAttachmentParameteriv(binding, attachment, name, &value);
    return value;
}

Result<bool> has_signalled(const Functions& gl, GLsync sync, bool wait) {
    constexpr GLuint64 longest_wait_ns = 60'000'000'000;
    const GLenum status = gl.ClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, wait ? longest_wait_ns : 0);
    if (status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED) return true;
    if (status == GL_TIMEOUT_EXPIRED && !wait) return false;
    return fail(ErrorCode::graphics_failed, "OpenGL did not finish its work");
}

GLenum internal_format(PixelFormat format) {
    switch (format) {
    case PixelFormat::rgba8_srgb: return GL_SRGB8_ALPHA8;
    case PixelFormat::rgba8_plain: return GL_RGBA8;
    case PixelFormat::rgba16_float: return GL_RGBA16F;
    case PixelFormat::depth32_float: return GL_DEPTH_COMPONENT32F;
    case PixelFormat::depth16: return GL_DEPTH_COMPONENT16;
    case PixelFormat::depth32_stencil8: return GL_DEPTH32F_STENCIL8;
    case PixelFormat::depth24_stencil8: return GL_DEPTH24_STENCIL8;
    default: return 0;
    }
}

GLenum texture_target(std::uint32_t layers, std::uint32_t samples) {
    if (samples > 1) return layers > 1 ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_MULTISAMPLE;
    return layers > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

void ImageObjects::destroy(const Functions& gl) const {
    gl.DeleteFramebuffers(static_cast<GLsizei>(framebuffers.size()), framebuffers.data());
    gl.DeleteRenderbuffers(static_cast<GLsizei>(renderbuffers.size()), renderbuffers.data());
    gl.DeleteTextures(1, &texture);
    gl.DeleteTextures(1, &plain_view);
    gl.DeleteBuffers(1, &staging);
    gl.DeleteSync(read);
}

GlImage::GlImage(std::shared_ptr<GlGraphics> graphics, const ImageSpec& spec, Kind kind, GLuint name)
    : GpuImage(spec), graphics_(std::move(graphics)), gl_(graphics_->gl()), kind_(kind), name_(name) {}

GlImage::~GlImage() { graphics_->destroy(objects_); }

Image GlImage::image() const {
    return {has_renderbuffers() ? objects_.renderbuffers[0] : drawn_name(), drawn_name(),
            internal_format(drawn_format()), spec().layers, spec().samples};
}

const GraphicsDevice& GlImage::device() const { return *graphics_; }

Result<> GlImage::allocate_renderbuffers() {
    const glm::ivec3 size(spec().size.width, spec().size.height, spec().samples);
    for (GLuint& renderbuffer : std::span(objects_.renderbuffers).first(spec().layers)) {
        gl_.GenRenderbuffers(1, &renderbuffer);
        gl_.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        gl_.RenderbufferStorageMultisample(GL_RENDERBUFFER, size.z, internal_format(spec().format), size.x, size.y);
        GLint width = 0;
        gl_.GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &width);
        if (width != size.x) return out_of_memory(spec().size);
    }
    return {};
}

Result<> GlImage::allocate() {
    if (spec().samples > 1 && !gl_.has(Feature::multisample_arrays)) return allocate_renderbuffers();
    gl_.GenTextures(1, &objects_.texture);
    name_ = objects_.texture;
    gl_.BindTexture(target(), name_);

    const glm::ivec4 size(spec().size.width, spec().size.height, spec().layers, spec().samples);
    const GLenum format = internal_format(spec().format);
    if (gl_.is_es() || (spec().plain_view && can_make_views(gl_))) {
        allocate_fixed(gl_, target(), format, size);
    } else {
        allocate_changeable(gl_, target(), spec().format, size);
    }
    if (spec().samples == 1) gl_.TexParameteri(target(), GL_TEXTURE_MAX_LEVEL, 0);

    GLint has_storage = 0;
    if (gl_.has(Feature::level_queries)) {
        gl_.GetTexLevelParameteriv(target(), 0, GL_TEXTURE_WIDTH, &has_storage);
    } else {
        gl_.GetTexParameteriv(target(), GL_TEXTURE_IMMUTABLE_FORMAT, &has_storage);
    }
    return has_storage != 0 ? Result<>{} : out_of_memory(spec().size);
}

void GlImage::add_plain_view() {
    if (!spec().plain_view || !can_make_views(gl_)) return;
    gl_.BindTexture(target(), name_);
    GLint is_fixed = GL_FALSE;
    gl_.GetTexParameteriv(target(), GL_TEXTURE_IMMUTABLE_FORMAT, &is_fixed);
    if (is_fixed == GL_FALSE) return;
    gl_.GenTextures(1, &objects_.plain_view);
    gl_.TextureView(objects_.plain_view, target(), name_, GL_RGBA8, 0, 1, 0, spec().layers);
    drawn_format_ = PixelFormat::rgba8_plain;
}

Result<> GlImage::prepare_to_sample() {
    if (kind_ != Kind::program_framebuffer) return {};
    if (!copy_) {
        auto copy = std::make_unique<GlImage>(graphics_, spec(), Kind::texture, 0);
        VERGENCE_TRY(copy->allocate());
        copy_ = std::move(copy);
    }
    VERGENCE_TRY(bind_framebuffer(GL_READ_FRAMEBUFFER));
    VERGENCE_TRY(copy_->bind_framebuffer(GL_DRAW_FRAMEBUFFER));
    const glm::ivec2 size(spec().size.width, spec().size.height);
    gl_.BlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return {};
}

/// Of a program's framebuffer. Desktop OpenGL can leave an sRGB one's encoding off, but OpenGL ES cannot.
void GlImage::note_encoding(GLenum binding) {
    const auto attachment = static_cast<GLenum>(gl_.integer(GL_DRAW_BUFFER0));
    const bool encodes =
        attachment != GL_NONE &&
        attachment_value(gl_, binding, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE &&
        attachment_value(gl_, binding, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    drawn_format_ = encodes ? PixelFormat::rgba8_srgb : PixelFormat::rgba8_plain;
}

Result<> GlImage::upload(const Pixels& pixels) {
    const glm::ivec2 size(spec().size.width, spec().size.height);
    gl_.BindTexture(GL_TEXTURE_2D, name_);
    gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.rgba.data());
    is_uploaded_ = true;
    return {};
}

Result<> GlImage::start_reading() {
    VERGENCE_TRY(bind_framebuffer(GL_READ_FRAMEBUFFER));
    // With new storage, so that an earlier copy need not be waited for.
    if (objects_.staging == 0) gl_.GenBuffers(1, &objects_.staging);
    gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, objects_.staging);
    gl_.BufferData(GL_PIXEL_PACK_BUFFER, byte_count(spec().size), nullptr, GL_STREAM_READ);
    gl_.ReadPixels(0, 0, static_cast<GLsizei>(spec().size.width), static_cast<GLsizei>(spec().size.height), GL_RGBA,
                   GL_UNSIGNED_BYTE, nullptr);
    gl_.DeleteSync(std::exchange(objects_.read, gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)));
    gl_.Flush();
    return {};
}

Result<bool> GlImage::finish_reading(Pixels& pixels, bool wait) {
    if (auto arrived = has_signalled(gl_, objects_.read, wait); !arrived || !*arrived) return arrived;

    const Extent size = spec().size;
    gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, objects_.staging);
    const void* const mapped = gl_.MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, byte_count(size), GL_MAP_READ_BIT);
    if (mapped == nullptr) return fail(out_of_memory(size).error());
    pixels.size = size;
    pixels.rgba.resize(static_cast<std::size_t>(byte_count(size)));
    if (is_uploaded_)
        std::memcpy(pixels.rgba.data(), mapped, pixels.rgba.size());
    else
        copy_upside_down(mapped, pixels.rgba.data(), size);
    gl_.UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    return true;
}

GLuint GlImage::known_framebuffer(std::uint32_t layer, const GlImage* depth) const {
    return depths_[layer] == depth ? objects_.framebuffers[layer] : 0;
}

void GlImage::attach(GLenum binding, GLenum attachment, std::uint32_t layer) const {
    if (has_renderbuffers()) {
        gl_.FramebufferRenderbuffer(binding, attachment, GL_RENDERBUFFER, objects_.renderbuffers[layer]);
    } else if (spec().layers == 1) {
        gl_.FramebufferTexture2D(binding, attachment, target(), drawn_name(), 0);
    } else {
        gl_.FramebufferTextureLayer(binding, attachment, drawn_name(), 0, static_cast<GLint>(layer));
    }
}

Result<> GlImage::bind_framebuffer(GLenum binding, std::uint32_t layer, const GlImage* depth) {
    GLuint& own = objects_.framebuffers[layer];
    if (binding == GL_DRAW_FRAMEBUFFER) is_uploaded_ = false;
    if (kind_ == Kind::program_framebuffer) {
        if (name_ != 0 && gl_.IsFramebuffer(name_) == GL_FALSE)
            return fail(ErrorCode::invalid_argument, fmt::format("there is no OpenGL framebuffer {}", name_));
        gl_.BindFramebuffer(binding, name_);
        if (gl_.is_es() && binding == GL_DRAW_FRAMEBUFFER) note_encoding(binding);
    } else if (own == 0) {
        gl_.GenFramebuffers(1, &own);
        gl_.BindFramebuffer(binding, own);
        attach(binding, GL_COLOR_ATTACHMENT0, layer);
    } else {
        gl_.BindFramebuffer(binding, own);
    }
    if (depth != nullptr && std::exchange(depths_[layer], depth) != depth)
        depth->attach(binding, has_stencil(depth->spec().format) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                      layer);

    const GLenum status = gl_.CheckFramebufferStatus(binding);
    if (status == GL_FRAMEBUFFER_COMPLETE) return {};
    gl_.DeleteFramebuffers(1, &own);
    own = 0;
    depths_[layer] = nullptr;
    return fail(ErrorCode::graphics_failed,
                fmt::format("OpenGL cannot draw into this image (its framebuffer's status is {:#x})", status));
}

}  // namespace vergence::detail::opengl
