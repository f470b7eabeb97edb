#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/signal.hpp"
#include "graphics/graphics_device.hpp"
#include "graphics/opengl/gl_image.hpp"
#include "graphics/opengl/mesh_painter.hpp"
#include "graphics/opengl/state.hpp"

namespace vergence::detail::opengl {

/// Works in the program's own context, and never makes it current on a thread where the program has not: nothing can
/// tell whether another thread has it, or whether it still exists.
class GlGraphics final : public GraphicsDevice, public std::enable_shared_from_this<GlGraphics> {
public:
    /// If `context` will not do, this is never `ready`.
    GlGraphics(const Context& context, ClipSpace clip_space, bool keeps_state);
    ~GlGraphics() override;

    const Functions& gl() const { return gl_; }

    /// The context must be current.
    SavedState save_state() const { return {gl_, state_items_, keeps_state_}; }

    /// Sends what is queued on its way to the GPU. The context must be current.
    void flush() const { gl_.Flush(); }

    /// An image that a runtime or the program owns.
    Texture borrow(GlImage::Kind kind, GLuint name, const ImageSpec& spec);

    /// Now, or else at the next `collect`.
    void destroy(const ImageObjects& objects);

    Result<> ready() const override;
    Result<Texture> create_image(const ImageSpec& spec) override;
    Result<> upload(GpuImage& image, const Pixels& pixels) override;
    Result<> start_reading(GpuImage& image) override;
    Result<bool> finish_reading(GpuImage& image, Pixels& pixels, bool wait) override;
    Result<> copy(GpuImage& source, std::uint32_t layer, GpuImage& target) override;
    Result<> draw(const Pass& pass, std::span<const Draw> draws) override;
    Result<std::uint32_t> framebuffer(const Attachments& images) override;
    Result<> resolve(const Attachments& multisampled, const Attachments& shown) override;
    Result<Fence> add_fence() override;
    Result<bool> has_passed(Fence fence, bool wait) override;
    void collect() override;
    void tear_down(const std::function<void()>& disconnect) override;
    Subscription before_ending(const std::function<void()>& disconnect) override;

private:
    bool enter(Use use) override;
    void leave() override;

    bool has_current_handle() const { return Context::current(gl_.context.api).handle == gl_.context.handle; }
    bool is_current() const;

    /// Clears OpenGL's errors, and gives the first.
    GLenum take_errors() const;
    Result<> blit(const Attachments& source, const Attachments& target) const;

    Functions gl_;
    Result<> usable_;
    bool keeps_state_;
    std::vector<StateItem> state_items_;
    MeshPainter painter_{gl_};

    /// A sampler, with a number of its own as its least level of detail. A new context can get the handle of a
    /// destroyed one, but will not have this.
    GLuint marker_ = 0;
    float marker_number_ = 0.0F;

    int guards_ = 0;
    int runtime_guard_ = 0;  ///< The depth of the one that is round a runtime's call, or 0.
    std::optional<SavedState> guarded_state_;
    GLenum logged_error_ = GL_NO_ERROR;

    std::deque<GLsync> fences_;  ///< Those that are not known to have passed.
    Fence last_fence_ = 0;

    std::shared_ptr<void> display_watch_;
    std::atomic<bool> display_closed_ = false;
    Signal<const GlGraphics&> ending_;

    /// For what was let go while the context was not current.
    std::mutex left_mutex_;
    std::vector<ImageObjects> left_objects_;
};

}  // namespace vergence::detail::opengl
