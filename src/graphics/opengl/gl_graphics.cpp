#include "graphics/opengl/gl_graphics.hpp"

#include <algorithm>
#include <bit>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include <vergence/log.hpp>

#include "base/try.hpp"
#include "platform/process_exit.hpp"

namespace vergence::detail::opengl {
namespace {

GlImage& as_gl(GpuImage& image) { return static_cast<GlImage&>(image); }

Result<> check_context(const Functions& gl) {
    if (gl.context.api == Context::Api::none) {
        return fail(ErrorCode::call_order,
                    "no OpenGL context was current when current_opengl_context() was called; make yours current on "
                    "that thread first");
    }
    if (gl.is_new_enough()) return {};
    return fail(
        ErrorCode::missing_interface,
        fmt::format("the OpenGL context's version is \"{}\"; create one for OpenGL 3.3 or OpenGL ES 3.0, or later",
                    gl.text(GL_VERSION)));
}

GLint most_samples(const Functions& gl) {
    if (!gl.has(Feature::multisample_arrays)) return gl.integer(GL_MAX_SAMPLES);
    return std::min(gl.integer(GL_MAX_COLOR_TEXTURE_SAMPLES), gl.integer(GL_MAX_DEPTH_TEXTURE_SAMPLES));
}

/// OpenGL ES always encodes what is drawn into an sRGB image. With no view round that, the image itself must be plain.
ImageSpec as_stored(const Functions& gl, ImageSpec spec) {
    if (spec.plain_view && gl.is_es() && !can_make_views(gl)) spec.format = PixelFormat::rgba8_plain;
    return spec;
}

Result<> bind(GLenum binding, const Attachments& images) {
    return as_gl(*images.color).bind_framebuffer(binding, images.layer, static_cast<const GlImage*>(images.depth));
}

}  // namespace

GlGraphics::GlGraphics(const Context& context, ClipSpace clip_space, bool keeps_state)
    : gl_(context), usable_(check_context(gl_)), keeps_state_(keeps_state) {
    traits_ = {.api = GraphicsApi::opengl,
               .clip_space = clip_space,
               .frame_threads = FrameThreads::one,
               .bottom_row_first = true};
    if (!usable_) return;
    traits_.gpu_name = gl_.text(GL_RENDERER);
    traits_.longest_side = static_cast<std::uint32_t>(gl_.integer(GL_MAX_TEXTURE_SIZE));
    traits_.sample_counts = 2 * std::bit_floor(static_cast<std::uint32_t>(std::max(1, most_samples(gl_)))) - 1;
    state_items_ = list_state_items(gl_);

    static std::atomic<int> markers{0};
    marker_number_ = 0.25F + static_cast<float>(++markers);
    gl_.GenSamplers(1, &marker_);
    gl_.SamplerParameterf(marker_, GL_TEXTURE_MIN_LOD, marker_number_);
}

// Otherwise its objects go when the context does.
GlGraphics::~GlGraphics() {
    if (!is_current()) return;
    collect();
    painter_.destroy();
    for (GLsync fence : fences_) gl_.DeleteSync(fence);
    gl_.DeleteSamplers(1, &marker_);
}

bool GlGraphics::is_current() const {
    if (!usable_ || is_exiting() || !has_current_handle()) return false;
    if (guards_ != 0) return true;
    float number = 0.0F;
    if (gl_.IsSampler(marker_) == GL_TRUE) gl_.GetSamplerParameterfv(marker_, GL_TEXTURE_MIN_LOD, &number);
    return number == marker_number_;
}

Result<> GlGraphics::ready() const {
    if (!usable_ || is_current()) return usable_;
    return fail(ErrorCode::call_order,
                "the session's OpenGL context is not current on this thread; make it current first");
}

GLenum GlGraphics::take_errors() const {
    const GLenum first = gl_.GetError();
    // There is a flag for each kind, and a lost context may never clear its own.
    constexpr int kinds = 8;
    for (int i = 0; first != GL_NO_ERROR && i < kinds && gl_.GetError() != GL_NO_ERROR;) ++i;
    return first;
}

// SteamVR fails its swapchain calls while an error is pending, and leaves errors of its own:
// github.com/fholger/thedarkmodvr/issues/13 and github.com/ValveSoftware/SteamVR-for-Linux/issues/799.
bool GlGraphics::enter(Use use) {
    if (!is_current()) return false;
    if (guards_++ == 0) guarded_state_.emplace(gl_, state_items_, keeps_state_);
    if (use != Use::queue) return true;
    const GLenum error = take_errors();
    if (runtime_guard_ != 0) return true;
    runtime_guard_ = guards_;
    if (error != GL_NO_ERROR && error != std::exchange(logged_error_, error)) {
        log(LogLevel::warning,
            fmt::format("OpenGL error {:#06x} was pending, and was cleared so that it would not fail the VR runtime",
                        error));
    }
    return true;
}

void GlGraphics::leave() {
    const bool was_in_runtime = guards_ == runtime_guard_;
    --guards_ == 0 ? guarded_state_.reset() : guarded_state_->restore_context();
    if (!was_in_runtime) return;
    runtime_guard_ = 0;
    take_errors();
}

void GlGraphics::tear_down(const std::function<void()>& disconnect) {
    if (!usable_ || is_current() || display_closed_) return disconnect();
    const Context current = Context::current();
    gl_.context.ignoring_errors([&] {
        // A runtime would take a new context with the old handle for ours, and delete the program's textures in it.
        // On another thread it cannot make that one current.
        has_current_handle() ? std::thread(disconnect).join() : disconnect();
        current.restore();
    });
}

Subscription GlGraphics::before_ending(const std::function<void()>& disconnect) {
    if (!display_watch_) {
        display_watch_ = gl_.context.before_display_closes([this] {
            const auto alive = shared_from_this();
            ending_.emit(*this);
            display_closed_ = true;
        });
    }
    return ending_.subscribe([disconnect](const GlGraphics&) { disconnect(); });
}

void GlGraphics::destroy(const ImageObjects& objects) {
    if (is_current()) return objects.destroy(gl_);
    const std::scoped_lock lock(left_mutex_);
    left_objects_.push_back(objects);
}

void GlGraphics::collect() {
    const std::scoped_lock lock(left_mutex_);
    if (left_objects_.empty() || !is_current()) return;
    for (const ImageObjects& objects : left_objects_) objects.destroy(gl_);
    left_objects_.clear();
}

Result<Fence> GlGraphics::add_fence() {
    VERGENCE_TRY(ready());
    fences_.push_back(gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    return ++last_fence_;
}

Result<bool> GlGraphics::has_passed(Fence fence, bool wait) {
    VERGENCE_TRY(ready());
    while (last_fence_ - fences_.size() < fence) {
        if (auto passed = has_signalled(gl_, fences_.front(), wait); !passed || !*passed) return passed;
        gl_.DeleteSync(fences_.front());
        fences_.pop_front();
    }
    return true;
}

Texture GlGraphics::borrow(GlImage::Kind kind, GLuint name, const ImageSpec& spec) {
    auto image = std::make_shared<GlImage>(shared_from_this(), spec, kind, name);
    image->add_plain_view();
    return image;
}

Result<Texture> GlGraphics::create_image(const ImageSpec& spec) {
    VERGENCE_TRY(ready());
    VERGENCE_TRY(check_size(spec));
    const SavedState saved = save_state();
    auto image = std::make_shared<GlImage>(shared_from_this(), as_stored(gl_, spec), GlImage::Kind::texture, 0);
    VERGENCE_TRY(image->allocate());
    image->add_plain_view();
    return image;
}

Result<> GlGraphics::upload(GpuImage& image, const Pixels& pixels) {
    VERGENCE_TRY(ready());
    const SavedState saved = save_state();
    return as_gl(image).upload(pixels);
}

Result<> GlGraphics::start_reading(GpuImage& image) {
    VERGENCE_TRY(ready());
    const SavedState saved = save_state();
    return as_gl(image).start_reading();
}

Result<bool> GlGraphics::finish_reading(GpuImage& image, Pixels& pixels, bool wait) {
    VERGENCE_TRY(ready());
    const SavedState saved = save_state();
    return as_gl(image).finish_reading(pixels, wait);
}

Result<> GlGraphics::draw(const Pass& pass, std::span<const Draw> draws) {
    VERGENCE_TRY(ready());
    const SavedState saved = save_state();
    for (const Draw& draw : draws) {
        if (draw.texture != nullptr) VERGENCE_TRY(as_gl(*draw.texture).prepare_to_sample());
    }
    VERGENCE_TRY(bind(GL_DRAW_FRAMEBUFFER, pass.target));
    return painter_.draw(pass, draws);
}

Result<std::uint32_t> GlGraphics::framebuffer(const Attachments& images) {
    const auto known = [&] {
        return as_gl(*images.color).known_framebuffer(images.layer, static_cast<const GlImage*>(images.depth));
    };
    if (known() != 0) return known();
    VERGENCE_TRY(ready());
    const SavedState saved = save_state();
    return bind(GL_DRAW_FRAMEBUFFER, images).map(known);
}

Result<> GlGraphics::blit(const Attachments& source, const Attachments& target) const {
    VERGENCE_TRY(ready());
    const SavedState saved = save_state();
    VERGENCE_TRY(bind(GL_READ_FRAMEBUFFER, source));
    VERGENCE_TRY(bind(GL_DRAW_FRAMEBUFFER, target));
    const glm::ivec2 size(target.color->spec().size.width, target.color->spec().size.height);
    const GLbitfield parts = GL_COLOR_BUFFER_BIT | (target.depth != nullptr ? GL_DEPTH_BUFFER_BIT : 0);
    if (source.color->spec().samples > 1) turn_on_srgb(gl_);  // Samples are averaged as light.
    const GLint bottom = source.color->has_bottom_row_first() ? 0 : size.y;
    gl_.BlitFramebuffer(0, bottom, size.x, size.y - bottom, 0, 0, size.x, size.y, parts, GL_NEAREST);
    return {};
}

Result<> GlGraphics::copy(GpuImage& source, std::uint32_t layer, GpuImage& target) {
    return blit({&source, nullptr, layer}, {&target});
}

Result<> GlGraphics::resolve(const Attachments& multisampled, const Attachments& shown) {
    return blit(multisampled, shown);
}

}  // namespace vergence::detail::opengl
