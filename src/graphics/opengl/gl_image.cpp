#include "graphics/opengl/gl_image.hpp"

#include <cstring>
#include <utility>

#include <fmt/core.h>

#include "base/try.hpp"
#include "graphics/opengl/gl_graphics.hpp"

namespace vergence::detail::opengl {
namespace {

constexpr GLuint64 longest_wait_ns = 60'000'000'000;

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

}  // namespace

GLenum internal_format(PixelFormat format) {
    switch (format) {
    case PixelFormat::rgba8_srgb: return GL_SRGB8_ALPHA8;
    case PixelFormat::rgba8_plain: return GL_RGBA8;
    case PixelFormat::rgba16_float: return GL_RGBA16F;
    case PixelFormat::depth32_float: return GL_DEPTH_COMPONENT32F;
    case PixelFormat::depth16: return GL_DEPTH_COMPONENT16;
    default: return 0;
    }
}

GLenum texture_target(std::uint32_t layers, std::uint32_t samples) {
    if (samples > 1) return layers > 1 ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_MULTISAMPLE;
    return layers > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

void ImageObjects::destroy(const Functions& gl) const {
    gl.DeleteFramebuffers(static_cast<GLsizei>(framebuffers.size()), framebuffers.data());
    gl.DeleteTextures(1, &texture);
    gl.DeleteBuffers(1, &staging);
    gl.DeleteSync(read);
}

GlImage::GlImage(std::shared_ptr<GlGraphics> graphics, const ImageSpec& spec, Kind kind, GLuint name)
    : GpuImage(spec), graphics_(std::move(graphics)), gl_(graphics_->gl()), kind_(kind), name_(name) {}

GlImage::~GlImage() {
    // OpenGL keeps its own textures for as long as the GPU needs them, but cannot keep a runtime's memory.
    if (kind_ == Kind::runtime_texture && graphics_->is_current()) gl_.Finish();
    graphics_->destroy(objects_);
}

Image GlImage::image() const { return {name_, name_, internal_format(spec().format), spec().layers, spec().samples}; }

const GraphicsDevice& GlImage::device() const { return *graphics_; }

Result<> GlImage::allocate() {
    gl_.GenTextures(1, &objects_.texture);
    name_ = objects_.texture;
    gl_.BindTexture(target(), name_);

    const glm::ivec4 size(spec().size.width, spec().size.height, spec().layers, spec().samples);
    const GLenum format = internal_format(spec().format);
    const GLenum channels = is_depth(spec().format) ? GL_DEPTH_COMPONENT : GL_RGBA;
    const auto as_int = static_cast<GLint>(format);
    switch (target()) {
    case GL_TEXTURE_2D: gl_.TexImage2D(target(), 0, as_int, size.x, size.y, 0, channels, GL_FLOAT, nullptr); break;
    case GL_TEXTURE_2D_ARRAY:
        gl_.TexImage3D(target(), 0, as_int, size.x, size.y, size.z, 0, channels, GL_FLOAT, nullptr);
        break;
    case GL_TEXTURE_2D_MULTISAMPLE: gl_.TexImage2DMultisample(target(), size.w, format, size.x, size.y, GL_TRUE); break;
    default: gl_.TexImage3DMultisample(target(), size.w, format, size.x, size.y, size.z, GL_TRUE); break;
    }
    if (spec().samples == 1) gl_.TexParameteri(target(), GL_TEXTURE_MAX_LEVEL, 0);

    GLint width = 0;
    gl_.GetTexLevelParameteriv(target(), 0, GL_TEXTURE_WIDTH, &width);
    return width == size.x ? Result<>{} : out_of_memory(spec().size);
}

/// With new storage, so that an earlier copy need not be waited for.
void GlImage::bind_staging(GLenum binding, GLenum usage) {
    if (objects_.staging == 0) gl_.GenBuffers(1, &objects_.staging);
    gl_.BindBuffer(binding, objects_.staging);
    gl_.BufferData(binding, byte_count(spec().size), nullptr, usage);
}

Result<> GlImage::upload(const Pixels& pixels) {
    const Extent size = spec().size;
    bind_staging(GL_PIXEL_UNPACK_BUFFER, GL_STREAM_DRAW);
    void* const mapped = gl_.MapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, byte_count(size), GL_MAP_WRITE_BIT);
    if (mapped == nullptr) return out_of_memory(size);
    copy_upside_down(pixels.rgba.data(), mapped, size);
    gl_.UnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
    gl_.BindTexture(GL_TEXTURE_2D, name_);
    gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, static_cast<GLsizei>(size.width), static_cast<GLsizei>(size.height),
                      GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    gl_.DeleteBuffers(1, &objects_.staging);
    objects_.staging = 0;
    return {};
}

Result<> GlImage::start_reading() {
    VERGENCE_TRY(bind_framebuffer(GL_READ_FRAMEBUFFER));
    bind_staging(GL_PIXEL_PACK_BUFFER, GL_STREAM_READ);
    gl_.ReadPixels(0, 0, static_cast<GLsizei>(spec().size.width), static_cast<GLsizei>(spec().size.height), GL_RGBA,
                   GL_UNSIGNED_BYTE, nullptr);
    gl_.DeleteSync(std::exchange(objects_.read, gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)));
    gl_.Flush();
    return {};
}

Result<bool> GlImage::finish_reading(Pixels& pixels, bool wait) {
    const GLenum status = gl_.ClientWaitSync(objects_.read, 0, wait ? longest_wait_ns : 0);
    if (status == GL_TIMEOUT_EXPIRED && !wait) return false;
    if (status == GL_TIMEOUT_EXPIRED || status == GL_WAIT_FAILED)
        return fail(ErrorCode::graphics_failed, "OpenGL did not finish reading an image");

    const Extent size = spec().size;
    gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, objects_.staging);
    const void* const mapped = gl_.MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, byte_count(size), GL_MAP_READ_BIT);
    if (mapped == nullptr) return fail(out_of_memory(size).error());
    pixels.size = size;
    pixels.rgba.resize(static_cast<std::size_t>(byte_count(size)));
    copy_upside_down(mapped, pixels.rgba.data(), size);
    gl_.UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    return true;
}

GLuint GlImage::known_framebuffer(std::uint32_t layer, const GlImage* depth) const {
    return depths_[layer] == depth ? objects_.framebuffers[layer] : 0;
}

void GlImage::attach(GLenum binding, GLenum attachment, std::uint32_t layer) const {
    if (spec().layers == 1) {
        gl_.FramebufferTexture(binding, attachment, name_, 0);
    } else {
        gl_.FramebufferTextureLayer(binding, attachment, name_, 0, static_cast<GLint>(layer));
    }
}

Result<> GlImage::bind_framebuffer(GLenum binding, std::uint32_t layer, const GlImage* depth) {
    GLuint& own = objects_.framebuffers[layer];
    if (kind_ == Kind::program_framebuffer) {
        if (name_ != 0 && gl_.IsFramebuffer(name_) == GL_FALSE)
            return fail(ErrorCode::invalid_argument, fmt::format("there is no OpenGL framebuffer {}", name_));
        gl_.BindFramebuffer(binding, name_);
    } else if (own == 0) {
        gl_.GenFramebuffers(1, &own);
        gl_.BindFramebuffer(binding, own);
        attach(binding, GL_COLOR_ATTACHMENT0, layer);
    } else {
        gl_.BindFramebuffer(binding, own);
    }
    if (depth != nullptr && std::exchange(depths_[layer], depth) != depth)
        depth->attach(binding, GL_DEPTH_ATTACHMENT, layer);

    const GLenum status = gl_.CheckFramebufferStatus(binding);
    if (status == GL_FRAMEBUFFER_COMPLETE) return {};
    gl_.DeleteFramebuffers(1, &own);
    own = 0;
    depths_[layer] = nullptr;
    return fail(ErrorCode::graphics_failed,
                fmt::format("OpenGL cannot draw into this image (its framebuffer's status is {:#x})", status));
}

}  // namespace vergence::detail::opengl
