#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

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
    GlGraphics(const Context& context, ClipSpace clip_space);
    ~GlGraphics() override;

    const Functions& gl() const { return gl_; }
    bool is_current() const;

    /// The context must be current.
    SavedState save_state() const { return {gl_, settings_}; }

    /// Sends what is queued on its way to the GPU. The context must be current.
    void flush() const { gl_.Flush(); }

    /// An image that a runtime or the program owns.
    Texture borrow(GlImage::Kind kind, GLuint name, const ImageSpec& spec);

    /// Now, or else when the device is next `ready`.
    void destroy(const ImageObjects& objects);

    std::string gpu_name() const override { return name_; }
    ClipSpace clip_space() const override { return clip_space_; }
    Result<> ready() override;
    void dispose(std::shared_ptr<void>&& user) override;
    bool is_bottom_up() const override { return true; }
    std::uint32_t supported_samples(std::uint32_t wanted) const override;
    Result<Texture> create_image(const ImageSpec& spec) override;
    Result<> upload(GpuImage& image, const Pixels& pixels) override;
    Result<> start_reading(GpuImage& image) override;
    Result<bool> finish_reading(GpuImage& image, Pixels& pixels, bool wait) override;
    Result<> draw(GpuImage& target, glm::vec4 clear, std::span<const Draw> draws) override;
    Result<std::uint32_t> framebuffer(const Attachments& images) override;
    Result<> resolve(const Attachments& multisampled, const Attachments& shown) override;
    void lock() override;
    void unlock() override;
    bool locks_while_waiting() const override { return true; }

private:
    Result<> check_thread() const;
    void destroy_left_objects();

    Functions gl_;
    ClipSpace clip_space_;
    Result<> usable_;
    std::string name_;
    std::uint32_t longest_side_ = 0;
    std::uint32_t most_samples_ = 1;
    std::vector<StateItem> settings_;
    MeshPainter painter_{gl_};

    int locks_ = 0;
    std::optional<SavedState> locked_state_;

    /// For what was let go while the context was not current.
    std::mutex left_mutex_;
    std::vector<ImageObjects> left_objects_;
    std::vector<std::shared_ptr<void>> left_users_;
};

}  // namespace vergence::detail::opengl
