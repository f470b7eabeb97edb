#include "graphics/opengl/mesh_painter.hpp"

#include <cstddef>
#include <string>

#include "base/try.hpp"
#include "graphics/opengl/gl_image.hpp"

namespace vergence::detail::opengl {
namespace {

constexpr const char* color_code = R"(
vec3 to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), greaterThan(srgb, vec3(0.04045)));
}
vec3 to_srgb(vec3 linear) {
    return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
})";

// The seam's depths, 0 to 1, lie within OpenGL's, and nothing is tested against them. So only y is turned over.
constexpr const char* vertex_code = R"(
uniform mat4 transform;
uniform vec4 tint;
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 color;
out vec2 uv;
out vec4 vertex_tint;

void main() {
    gl_Position = transform * vec4(position, 1.0) * vec4(1.0, -1.0, 1.0, 1.0);
    uv = vertex_uv;
    vertex_tint = vec4(to_linear(color.rgb) * tint.rgb, 1.0) * color.a * tint.a;
})";

constexpr const char* fragment_code = R"(
uniform Picture picture;
uniform vec4 uv_limits;
uniform int layer, blend, taps;  // No taps: no texture.
uniform bool decode_texture, encode_result;
in vec2 uv;
in vec4 vertex_tint;
out vec4 result;
const int opaque = 0, straight = 2;

vec4 premultiplied_texel(vec2 at) {
    at = clamp(at, uv_limits.xy, uv_limits.zw);
    vec4 texel = textureLod(picture, Place(vec3(at.x, 1.0 - at.y, layer)), 0.0);
    if (decode_texture) texel.rgb = to_linear(texel.rgb);
    if (blend == opaque) texel.a = 1.0;
    if (blend == straight) texel.rgb *= texel.a;
    return texel;
}

void main() {
    mat2 pixel = mat2(dFdx(uv), dFdy(uv));
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < taps * taps; ++tap) {
        sum += premultiplied_texel(uv + pixel * ((vec2(tap % taps, tap / taps) + 0.5) / float(taps) - 0.5));
    }
    result = taps == 0 ? vertex_tint : sum / float(taps * taps) * vertex_tint;
    if (encode_result) result.rgb = to_srgb(max(result.rgb, 0.0));
})";

/// From the bottom left.
glm::ivec4 box_of(const Rect& part, Extent whole) {
    const glm::ivec4 box(part.x, part.y, part.size.width, part.size.height);
    return {box[0], static_cast<int>(whole.height) - box[1] - box[3], box[2], box[3]};
}

}  // namespace

Result<MeshPainter::Program> MeshPainter::link(bool for_arrays) const {
    const GLuint name = gl_.CreateProgram();
    const char* const kinds = for_arrays ? "#define Picture sampler2DArray\n#define Place vec3\n"
                                         : "#define Picture sampler2D\n#define Place vec2\n";
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const std::array parts{"#version 330 core\n", kinds, color_code,
                               stage == GL_VERTEX_SHADER ? vertex_code : fragment_code};
        const GLuint shader = gl_.CreateShader(stage);
        gl_.ShaderSource(shader, static_cast<GLsizei>(parts.size()), parts.data(), nullptr);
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
    const auto at = [&](const char* uniform) { return gl_.GetUniformLocation(name, uniform); };
    return Program{name,        at("transform"),      at("tint"),          at("uv_limits"), at("layer"),
                   at("blend"), at("decode_texture"), at("encode_result"), at("taps")};
}

Result<> MeshPainter::prepare() {
    for (std::size_t i = 0; i < programs_.size(); ++i) {
        if (programs_[i].name == 0) VERGENCE_TRY(store(link(i == 1), programs_[i]));
    }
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

Result<> MeshPainter::set_up(const Draw& draw, const ImageSpec& target) const {
    const Rect area = draw.viewport.value_or(Rect{.size = target.size});
    const glm::ivec4 viewport = box_of(area, target.size);
    const glm::ivec4 scissor = box_of(draw.scissor.value_or(area), target.size);
    gl_.Viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    gl_.Scissor(scissor[0], scissor[1], scissor[2], scissor[3]);

    const auto* const texture = static_cast<const GlImage*>(draw.texture);
    const Program& program = programs_[texture != nullptr && texture->spec().layers > 1 ? 1 : 0];
    gl_.UseProgram(program.name);
    gl_.UniformMatrix4fv(program.transform, 1, GL_FALSE, &draw.transform[0].x);
    gl_.Uniform4fv(program.tint, 1, &draw.tint.x);
    gl_.Uniform1i(program.encode_result, target.format == PixelFormat::rgba8_plain);
    gl_.Uniform1i(program.taps, texture != nullptr ? static_cast<GLint>(draw.taps) : 0);
    if (texture == nullptr) return {};
    if (texture->texture() == 0)
        return fail(ErrorCode::invalid_argument,
                    "a framebuffer can only be mirrored into; to show it, wrap its texture");

    // Filtering reaches half a texel from the point that is sampled.
    const ImageSpec& spec = texture->spec();
    const glm::vec2 middle = 0.5F * (draw.bounds.min + draw.bounds.max);
    const glm::vec2 reach = 0.5F / glm::vec2(spec.size.width, spec.size.height);
    const glm::vec4 limits(glm::min(draw.bounds.min + reach, middle), glm::max(draw.bounds.max - reach, middle));
    gl_.BindTexture(texture->target(), texture->texture());
    gl_.Uniform4fv(program.uv_limits, 1, &limits.x);
    gl_.Uniform1i(program.layer, static_cast<GLint>(draw.layer));
    gl_.Uniform1i(program.blend, static_cast<GLint>(draw.blend));
    gl_.Uniform1i(program.decode_texture, spec.format == PixelFormat::rgba8_plain);
    return {};
}

Result<> MeshPainter::draw(const ImageSpec& target, glm::vec4 clear, std::span<const Draw> draws) {
    if (vertex_array_ == 0) VERGENCE_TRY(prepare());
    if (target.format == PixelFormat::rgba8_srgb) gl_.Enable(GL_FRAMEBUFFER_SRGB);
    gl_.Enable(GL_SCISSOR_TEST);  // A program's framebuffer may be larger than the part that it gave.
    gl_.Scissor(0, 0, static_cast<GLsizei>(target.size.width), static_cast<GLsizei>(target.size.height));
    gl_.ClearBufferfv(GL_COLOR, 0, &clear.x);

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
        VERGENCE_TRY(set_up(draw, target));
        gl_.DrawArrays(GL_TRIANGLES, first, count);
        first += count;
    }
    return {};
}

}  // namespace vergence::detail::opengl
