#include "graphics/opengl/mesh_painter.hpp"

#include <cstddef>
#include <string>

#include "base/try.hpp"
#include "graphics/mesh_constants.hpp"
#include "graphics/opengl/state.hpp"

namespace vergence::detail::opengl {
namespace {

struct ShaderCode {
    const char* vertex;
    const char* fragment;
    const char* layered_fragment;
};

constexpr ShaderCode desktop_code{
#include "mesh.vert.inc"
    ,
#include "mesh.frag.inc"
    ,
#include "mesh_layered.frag.inc"
    ,
};

constexpr ShaderCode es_code{
#include "es_mesh.vert.inc"
    ,
#include "es_mesh.frag.inc"
    ,
#include "es_mesh_layered.frag.inc"
    ,
};

glm::ivec4 box_of(const Rect& part, const GpuImage& image) {
    const Rect from_bottom = image.device().other_origin(part, image.spec().size);
    return {from_bottom.x, from_bottom.y, part.size.width, part.size.height};
}

}  // namespace

Result<MeshPainter::Program> MeshPainter::link(bool for_arrays) const {
    const GLuint name = gl_.CreateProgram();
    const ShaderCode& code = gl_.is_es() ? es_code : desktop_code;
    const char* const fragment = for_arrays ? code.layered_fragment : code.fragment;
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const GLuint shader = gl_.CreateShader(stage);
        gl_.ShaderSource(shader, 1, stage == GL_VERTEX_SHADER ? &code.vertex : &fragment, nullptr);
        gl_.CompileShader(shader);
        gl_.AttachShader(name, shader);
        gl_.DeleteShader(shader);
    }
    gl_.LinkProgram(name);
    GLint linked = GL_FALSE;
    gl_.GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 512> cause{};
        gl_.GetProgramInfoLog(name, static_cast<GLsizei>(cause.size()), nullptr, cause.data());
        gl_.DeleteProgram(name);
        return fail(ErrorCode::graphics_failed, std::string("OpenGL refused Vergence's shaders: ") + cause.data());
    }
    return Program{name, gl_.GetUniformLocation(name, "Constants")};
}

Result<> MeshPainter::prepare() {
    for (std::size_t i = 0; i < programs_.size(); ++i) {
        if (programs_[i].name == 0) VERGENCE_TRY(store(link(i == 1), programs_[i]));
    }
    kept_.emplace(gl_);
    gl_.GenSamplers(1, &sampler_);
    gl_.SamplerParameteri(sampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl_.SamplerParameteri(sampler_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl_.SamplerParameteri(sampler_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

    gl_.GenBuffers(1, &vertices_);
    gl_.GenVertexArrays(1, &vertex_array_);
    gl_.BindVertexArray(vertex_array_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, vertices_);
    const auto attribute = [this](GLuint index, GLint count, GLenum type, std::size_t offset) {
        gl_.EnableVertexAttribArray(index);
        gl_.VertexAttribPointer(index, count, type, GL_TRUE, sizeof(MeshVertex), reinterpret_cast<const void*>(offset));
    };
    attribute(0, 3, GL_FLOAT, offsetof(MeshVertex, position));
    attribute(1, 2, GL_FLOAT, offsetof(MeshVertex, uv));
    attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(MeshVertex, color));
    return {};
}

void MeshPainter::destroy() {
    for (const Program& program : programs_) gl_.DeleteProgram(program.name);
    gl_.DeleteVertexArrays(1, &vertex_array_);
    gl_.DeleteBuffers(1, &vertices_);
    gl_.DeleteSamplers(1, &sampler_);
}

void MeshPainter::set_up(const Draw& draw, const GlImage& target) const {
    const Rect area = draw.viewport.value_or(Rect{.size = target.spec().size});
    const glm::ivec4 viewport = box_of(area, target);
    const glm::ivec4 scissor = box_of(draw.scissor.value_or(area), target);
    gl_.Viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    gl_.Scissor(scissor[0], scissor[1], scissor[2], scissor[3]);

    const auto* const texture = static_cast<const GlImage*>(draw.texture);
    const Program& program = programs_[texture != nullptr && texture->spec().layers > 1 ? 1 : 0];
    const MeshConstants constants = constants_of(draw, is_plain(target.drawn_format()));
    gl_.UseProgram(program.name);
    gl_.Uniform4fv(program.constants, sizeof constants / sizeof(glm::vec4), &constants.transform[0].x);
    if (texture != nullptr) gl_.BindTexture(texture->target(), texture->texture());
}

Result<> MeshPainter::draw(const Pass& pass, std::span<const Draw> draws) {
    if (vertex_array_ == 0) VERGENCE_TRY(prepare());
    const auto& target = static_cast<const GlImage&>(*pass.target.color);
    const Extent size = target.spec().size;
    if (target.drawn_format() == PixelFormat::rgba8_srgb) turn_on_srgb(gl_);
    gl_.Enable(GL_SCISSOR_TEST);  // A program's framebuffer may be larger than the part that it gave.
    gl_.Scissor(0, 0, static_cast<GLsizei>(size.width), static_cast<GLsizei>(size.height));
    if (pass.clear) gl_.ClearBufferfv(GL_COLOR, 0, &pass.clear->x);
    if (pass.clear_depth) gl_.ClearBufferfv(GL_DEPTH, 0, &*pass.clear_depth);
    if (pass.depth != DepthTest::none) {
        gl_.Enable(GL_DEPTH_TEST);
        gl_.DepthFunc(pass.depth == DepthTest::nearer_is_less ? GL_LESS : GL_GREATER);
    }
    kept_->keep();
    draw_each(target, draws);
    kept_->restore();
    return {};
}

void MeshPainter::draw_each(const GlImage& target, std::span<const Draw> draws) const {
    gl_.BindVertexArray(vertex_array_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, vertices_);
    std::size_t bytes = 0;
    for (const Draw& draw : draws) bytes += draw.triangles.size_bytes();
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_DRAW);

    // All are written before any is drawn, or the driver might wait for a draw to let go of the buffer.
    GLintptr offset = 0;
    for (const Draw& draw : draws) {
        const auto size = static_cast<GLsizeiptr>(draw.triangles.size_bytes());
        if (size != 0) gl_.BufferSubData(GL_ARRAY_BUFFER, offset, size, draw.triangles.data());
        offset += size;
    }

    gl_.BindSampler(0, sampler_);
    gl_.BindTexture(GL_TEXTURE_2D, 0);  // The program may have left the target itself there.
    gl_.Enable(GL_BLEND);
    gl_.BlendEquation(GL_FUNC_ADD);
    gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    GLint first = 0;
    for (const Draw& draw : draws) {
        const auto count = static_cast<GLsizei>(draw.triangles.size());
        if (count == 0) continue;
        set_up(draw, target);
        gl_.DrawArrays(GL_TRIANGLES, first, count);
        first += count;
    }
}

}  // namespace vergence::detail::opengl
