#include "graphics/opengl/gl_graphics.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/core.h>

#include <vergence/log.hpp>

#include "base/try.hpp"

namespace vergence::detail::opengl {
namespace {

GlImage& as_gl(GpuImage& image) { return static_cast<GlImage&>(image); }

Result<> check_context(const Functions& gl) {
    if (gl.context.api == Context::Api::none) {
        return fail(ErrorCode::call_order,
                    "no OpenGL context was current when current_opengl_context() was called; make yours current on "
                    "that thread first");
    }
    if (gl.version() >= Version{3, 3}) return {};
    return fail(ErrorCode::missing_interface,
                fmt::format("the OpenGL context's version is \"{}\"; create one for desktop OpenGL 3.3 or later",
                            gl.text(GL_VERSION)));
}

Result<> bind(GLenum binding, const Attachments& images) {
    return as_gl(*images.color).bind_framebuffer(binding, images.layer, static_cast<const GlImage*>(images.depth));
}

}  // namespace

GlGraphics::GlGraphics(const Context& context, ClipSpace clip_space)
    : gl_{context}, clip_space_(clip_space), usable_(check_context(gl_)) {
    if (!usable_) return;
    name_ = gl_.text(GL_RENDERER);
    longest_side_ = std::min(static_cast<std::uint32_t>(gl_.integer(GL_MAX_TEXTURE_SIZE)), max_image_side);
    most_samples_ = static_cast<std::uint32_t>(
        std::max(1, std::min(gl_.integer(GL_MAX_COLOR_TEXTURE_SAMPLES), gl_.integer(GL_MAX_DEPTH_TEXTURE_SAMPLES))));
    settings_ = list_state_items(gl_);
}

// Otherwise its objects go when the context does.
GlGraphics::~GlGraphics() {
    if (!is_current()) return;
    destroy_left_objects();
    painter_.destroy();
}

bool GlGraphics::is_current() const {
    return usable_ && Context::current(gl_.context.api).handle == gl_.context.handle;
}

Result<> GlGraphics::check_thread() const {
    if (!usable_ || is_current()) return usable_;
    return fail(ErrorCode::call_order,
                "the session's OpenGL context is not current on this thread; make it current first");
}

Result<> GlGraphics::ready() {
    VERGENCE_TRY(check_thread());
    std::vector<std::shared_ptr<void>> users;
    {
        const std::scoped_lock lock(left_mutex_);
        users.swap(left_users_);
    }
    users.clear();
    destroy_left_objects();
    return {};
}

void GlGraphics::dispose(std::shared_ptr<void>&& user) {
    if (is_current()) return user.reset();
    log(LogLevel::warning,
        "a session ended while its OpenGL context was not current, so it stays connected until another is opened with "
        "the same Graphics; close a session before releasing or destroying its context");
    const std::scoped_lock lock(left_mutex_);
    left_users_.push_back(std::move(user));
}

void GlGraphics::destroy(const ImageObjects& objects) {
    if (is_current()) return objects.destroy(gl_);
    const std::scoped_lock lock(left_mutex_);
    left_objects_.push_back(objects);
}

void GlGraphics::destroy_left_objects() {
    const std::scoped_lock lock(left_mutex_);
    for (const ImageObjects& objects : left_objects_) objects.destroy(gl_);
    left_objects_.clear();
}

std::uint32_t GlGraphics::supported_samples(std::uint32_t wanted) const {
    return std::bit_floor(std::min(wanted, most_samples_));
}

Texture GlGraphics::borrow(GlImage::Kind kind, GLuint name, const ImageSpec& spec) {
    return std::make_shared<GlImage>(shared_from_this(), spec, kind, name);
}

Result<Texture> GlGraphics::create_image(const ImageSpec& spec) {
    VERGENCE_TRY(check_thread());
    const auto [width, height] = spec.size;
    if (std::min(width, height) == 0 || std::max(width, height) > longest_side_) {
        return fail(
            ErrorCode::invalid_argument,
            fmt::format("an image of {}x{} is out of this GPU's range (1 to {} a side)", width, height, longest_side_));
    }
    const SavedState saved = save_state();
    Texture image = borrow(GlImage::Kind::own, 0, spec);
    VERGENCE_TRY(as_gl(*image).allocate());
    return image;
}

Result<> GlGraphics::upload(GpuImage& image, const Pixels& pixels) {
    VERGENCE_TRY(check_thread());
    const SavedState saved = save_state();
    return as_gl(image).upload(pixels);
}

Result<> GlGraphics::start_reading(GpuImage& image) {
    VERGENCE_TRY(check_thread());
    const SavedState saved = save_state();
    return as_gl(image).start_reading();
}

Result<bool> GlGraphics::finish_reading(GpuImage& image, Pixels& pixels, bool wait) {
    VERGENCE_TRY(check_thread());
    const SavedState saved = save_state();
    return as_gl(image).finish_reading(pixels, wait);
}

Result<> GlGraphics::draw(GpuImage& target, glm::vec4 clear, std::span<const Draw> draws) {
    VERGENCE_TRY(check_thread());
    const SavedState saved = save_state();
    VERGENCE_TRY(as_gl(target).bind_framebuffer(GL_DRAW_FRAMEBUFFER));
    return painter_.draw(target.spec(), clear, draws);
}

Result<std::uint32_t> GlGraphics::framebuffer(const Attachments& images) {
    const auto known = [&] {
        return as_gl(*images.color).known_framebuffer(images.layer, static_cast<const GlImage*>(images.depth));
    };
    if (known() != 0) return known();
    VERGENCE_TRY(check_thread());
    const SavedState saved = save_state();
    return bind(GL_DRAW_FRAMEBUFFER, images).map(known);
}

Result<> GlGraphics::resolve(const Attachments& multisampled, const Attachments& shown) {
    VERGENCE_TRY(check_thread());
    const SavedState saved = save_state();
    VERGENCE_TRY(bind(GL_READ_FRAMEBUFFER, multisampled));
    VERGENCE_TRY(bind(GL_DRAW_FRAMEBUFFER, shown));
    const glm::ivec2 size(shown.color->spec().size.width, shown.color->spec().size.height);
    const GLbitfield parts = GL_COLOR_BUFFER_BIT | (shown.depth != nullptr ? GL_DEPTH_BUFFER_BIT : 0);
    gl_.Enable(GL_FRAMEBUFFER_SRGB);  // Samples are averaged as light.
    gl_.BlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, parts, GL_NEAREST);
    return {};
}

void GlGraphics::lock() {
    if (locks_++ == 0 && is_current()) locked_state_.emplace(gl_, settings_);
}

void GlGraphics::unlock() {
    if (--locks_ == 0) locked_state_.reset();
    if (locked_state_) locked_state_->restore_context();
}

}  // namespace vergence::detail::opengl
