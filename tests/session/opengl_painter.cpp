#include <future>

#include <glm/common.hpp>

#include <vergence/opengl.hpp>

#include "session/opengl_state.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

using namespace vergence;

class OpenGlPainter final : public Painter {
public:
    explicit OpenGlPainter(Api api) : context_(GlContext::create(api)) {
        state_.apply();
        graphics_ = current_opengl_context();
    }

    ~OpenGlPainter() override {
        graphics_.reset();
        if (context_->is_current()) {
            EXPECT_TRUE(state_.is_intact());
        }
    }

    const Graphics& graphics() const override { return graphics_; }

    void paint(const RenderTarget& target, std::span<const Patch> patches) override {
        tamed([&] {
            glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
            if (encoding == ColorEncoding::linear && !is_gles()) glEnable(GL_FRAMEBUFFER_SRGB);
            glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
            if (depth) glClearBufferfv(GL_DEPTH, 0, &*depth);
            glEnable(GL_SCISSOR_TEST);
            const glm::vec2 size(target.viewport.width, target.viewport.height);
            for (const auto& [where, color] : patches) {
                const glm::ivec2 from(glm::round(glm::vec2(where.min.x, 1.0F - where.max.y) * size));
                const glm::ivec2 to(glm::round(glm::vec2(where.max.x, 1.0F - where.min.y) * size));
                glScissor(from.x, from.y, to.x - from.x, to.y - from.y);
                glClearBufferfv(GL_COLOR, 0, &color.x);
            }
        });
    }

    Pixels capture(Format format, Extent size, const std::function<void(const Texture&)>& fill) override {
        GLuint texture = 0;
        tamed([&] {
            glGenTextures(1, &texture);
            glBindTexture(GL_TEXTURE_2D, texture);
            glTexStorage2D(GL_TEXTURE_2D, 1, format == Format::srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                           static_cast<GLsizei>(size.width), static_cast<GLsizei>(size.height));
        });
        fill(must(opengl::wrap(graphics_, opengl::ProgramTexture{texture, gl_has(31) ? Extent{} : size})));

        const std::ptrdiff_t row = std::ptrdiff_t{size.width} * 4;
        std::vector<std::uint8_t> bytes(static_cast<std::size_t>(row) * size.height);
        tamed([&] {
            GLuint framebuffer = 0;
            glGenFramebuffers(1, &framebuffer);
            glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
            glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
            glReadPixels(0, 0, static_cast<GLsizei>(size.width), static_cast<GLsizei>(size.height), GL_RGBA,
                         GL_UNSIGNED_BYTE, bytes.data());
            glDeleteFramebuffers(1, &framebuffer);
            glDeleteTextures(1, &texture);
        });
        Pixels pixels{size};
        for (auto end = bytes.end(); end != bytes.begin(); end -= row)
            pixels.rgba.insert(pixels.rgba.end(), end - row, end);
        return pixels;
    }

    glm::vec2 uv_of(glm::vec4 clip) const override { return glm::vec2(clip.x, -clip.y) / clip.w * 0.5F + 0.5F; }

    void on_another_thread(const std::function<void()>& work) override {
        context_->release();
        std::async(std::launch::async, [&] {
            context_->make_current();
            work();
            context_->release();
        }).get();
        context_->make_current();
    }

private:
    void tamed(const std::function<void()>& work) {
        ASSERT_TRUE(context_->is_current());
        EXPECT_TRUE(state_.is_intact());
        state_.tame();
        work();
        state_.apply();
    }

    std::unique_ptr<GlContext> context_;
    HostileState state_;
    Graphics graphics_;
};

}  // namespace

std::unique_ptr<Painter> opengl_painter(Api api) { return std::make_unique<OpenGlPainter>(api); }

}  // namespace test
