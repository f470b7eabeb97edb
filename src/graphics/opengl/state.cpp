#include "graphics/opengl/state.hpp"

#include <algorithm>
#include <bit>

namespace vergence::detail::opengl {
namespace {

using Gl = const Functions&;
using Key = StateItem::Key;
using Value = StateItem::Value;
using Floats = std::array<GLfloat, 4>;
using List = std::vector<StateItem>;

constexpr Value off{};
constexpr GLint most_draw_buffers = 8;
constexpr GLint most_viewports = 16;

Value integers(Gl gl, Key key) {
    Value value{};
    gl.GetIntegerv(key.name, value.data());
    return value;
}

Value indexed_integers(Gl gl, Key key) {
    Value value{};
    gl.GetIntegeri_v(key.name, key.index, value.data());
    return value;
}

Value floats(Gl gl, Key key) {
    Floats value{};
    gl.GetFloatv(key.name, value.data());
    return std::bit_cast<Value>(value);
}

/// Those that one call sets together.
template <auto Read, GLenum... Names>
Value several(Gl gl, Key key) {
    return {Read(gl, {Names, key.index})[0]...};
}

/// An object that was deleted meanwhile, such as a view's framebuffer, is unbound as deleting it would have done.
template <auto Exists>
GLuint if_alive(Gl gl, const Value& value) {
    const auto name = static_cast<GLuint>(value[0]);
    return (gl.*Exists)(name) == GL_TRUE ? name : 0;
}

StateItem capability(GLenum name, Value neutral = off) {
    return {{name},
            [](Gl gl, Key key) { return Value{gl.IsEnabled(key.name)}; },
            [](Gl gl, Key key, const Value& on) { (on[0] != 0 ? gl.Enable : gl.Disable)(key.name); },
            neutral};
}

StateItem indexed_capability(GLenum name, GLuint index) {
    return {{name, index},
            [](Gl gl, Key key) { return Value{gl.IsEnabledi(key.name, key.index)}; },
            [](Gl gl, Key key, const Value& on) { (on[0] != 0 ? gl.Enablei : gl.Disablei)(key.name, key.index); },
            off};
}

void add_bindings(List& list, Gl from) {
    constexpr auto texture = [](Gl gl, Key key, const Value& to) {
        gl.BindTexture(key.index, if_alive<&Functions::IsTexture>(gl, to));
    };
    constexpr auto buffer = [](Gl gl, Key key, const Value& to) {
        gl.BindBuffer(key.index, if_alive<&Functions::IsBuffer>(gl, to));
    };
    constexpr auto framebuffer = [](Gl gl, Key key, const Value& to) {
        gl.BindFramebuffer(key.index, if_alive<&Functions::IsFramebuffer>(gl, to));
    };
    constexpr auto program = [](Gl gl, Key, const Value& to) {
        gl.UseProgram(if_alive<&Functions::IsProgram>(gl, to));
    };
    list.insert(list.end(),
                {{{GL_TEXTURE_BINDING_2D, GL_TEXTURE_2D}, integers, texture},
                 {{GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_2D_ARRAY}, integers, texture},
                 {{GL_SAMPLER_BINDING}, integers, [](Gl gl, Key, const Value& to) { gl.BindSampler(0, to[0]); }, off},
                 {{GL_ARRAY_BUFFER_BINDING, GL_ARRAY_BUFFER}, integers, buffer},
                 {{GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER}, integers, buffer, off},
                 {{GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER}, integers, buffer, off},
                 {{GL_DRAW_FRAMEBUFFER_BINDING, GL_DRAW_FRAMEBUFFER}, integers, framebuffer},
                 {{GL_READ_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER}, integers, framebuffer},
                 {{GL_VERTEX_ARRAY_BINDING}, integers, [](Gl gl, Key, const Value& to) { gl.BindVertexArray(to[0]); }},
                 {{GL_CURRENT_PROGRAM}, integers, program}});
    if (from.has(Feature::multisample_textures))
        list.push_back({{GL_TEXTURE_BINDING_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE}, integers, texture});
    if (from.has(Feature::multisample_arrays)) {
        list.push_back({{GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_2D_MULTISAMPLE_ARRAY}, integers, texture});
    }
    list.push_back({{GL_RENDERBUFFER_BINDING}, integers, [](Gl gl, Key, const Value& to) {
                        gl.BindRenderbuffer(GL_RENDERBUFFER, if_alive<&Functions::IsRenderbuffer>(gl, to));
                    }});
}

void add_pixel_store(List& list, Gl from) {
    constexpr auto store = [](Gl gl, Key key, const Value& to) { gl.PixelStorei(key.name, to[0]); };
    for (const GLenum name : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_UNPACK_ROW_LENGTH,
                              GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}) {
        list.push_back({{name}, integers, store, off});
    }
    for (const GLenum name : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT})
        list.push_back({{name}, integers, store, Value{4}});
    if (from.is_es()) return;
    for (const GLenum name : {GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES}) list.push_back({{name}, integers, store, off});
}

void add_capabilities(List& list, Gl gl) {
    const auto add_if = [&](bool is_there, std::initializer_list<GLenum> names) {
        if (!is_there) return;
        for (const GLenum name : names) list.push_back(capability(name));
    };
    add_if(true, {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_DITHER,
                  GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE});
    add_if(!gl.is_es(), {GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART});
    add_if(gl.has(Feature::alpha_to_one), {GL_SAMPLE_ALPHA_TO_ONE});
    add_if(gl.has(Feature::multisample_textures), {GL_SAMPLE_MASK});
    add_if(gl.has(Feature::depth_clamp), {GL_DEPTH_CLAMP});
    for (GLenum plane = GL_CLIP_DISTANCE0; plane <= GL_CLIP_DISTANCE7; ++plane)
        add_if(gl.has(Feature::clip_distances), {plane});

    // In OpenGL ES it is on, as it is where there is no switch.
    if (gl.has(Feature::srgb_switch)) list.push_back(capability(GL_FRAMEBUFFER_SRGB, Value{gl.is_es()}));
}

// A core context has one polygon mode, which some drivers tell once and others twice.
StateItem polygon_mode() {
    return {{GL_POLYGON_MODE},
            [](Gl from, Key key) {
                const Value modes = integers(from, key);
                return Value{modes[0], modes[1] != 0 ? modes[1] : modes[0]};
            },
            [](Gl to, Key, const Value& modes) {
                to.PolygonMode(GL_FRONT_AND_BACK, modes[0]);
                if (modes[1] != modes[0]) to.PolygonMode(GL_BACK, modes[1]);
            },
            Value{GL_FILL, GL_FILL}};
}

void add_rasterizing(List& list, Gl gl) {
    if (gl.has(Feature::polygon_mode)) list.push_back(polygon_mode());
    list.push_back(
        {{GL_DEPTH_WRITEMASK}, integers, [](Gl to, Key, const Value& on) { to.DepthMask(on[0]); }, Value{1}});
    list.push_back({{GL_DEPTH_FUNC}, integers, [](Gl to, Key, const Value& test) { to.DepthFunc(test[0]); }});
    list.push_back({{GL_COLOR_CLEAR_VALUE}, floats, [](Gl to, Key, const Value& bits) {
                        const auto color = std::bit_cast<Floats>(bits);
                        to.ClearColor(color[0], color[1], color[2], color[3]);
                    }});
    if (!gl.has(Feature::clip_control)) return;
    list.push_back({{},
                    several<integers, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE>,
                    [](Gl to, Key, const Value& clip) { to.ClipControl(clip[0], clip[1]); },
                    Value{GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE}});
}

// A call such as glBlendFunc or glViewport sets every index at once, so every index is kept.
void add_blending(List& list, Gl gl) {
    const bool each_blends_its_way = gl.has(Feature::indexed_blend_functions);
    const auto count = static_cast<GLuint>(std::min(gl.integer(GL_MAX_DRAW_BUFFERS), most_draw_buffers));
    for (GLuint index = 0; gl.has(Feature::indexed_blending) && index < count; ++index) {
        list.push_back(indexed_capability(GL_BLEND, index));
        list.push_back({{GL_COLOR_WRITEMASK, index},
                        indexed_integers,
                        [](Gl to, Key key, const Value& on) { to.ColorMaski(key.index, on[0], on[1], on[2], on[3]); },
                        Value{1, 1, 1, 1}});
        if (!each_blends_its_way) continue;
        list.push_back(
            {{0, index},
             several<indexed_integers, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA>,
             [](Gl to, Key key, const Value& by) { to.BlendFuncSeparatei(key.index, by[0], by[1], by[2], by[3]); }});
        list.push_back({{0, index},
                        several<indexed_integers, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA>,
                        [](Gl to, Key key, const Value& by) { to.BlendEquationSeparatei(key.index, by[0], by[1]); }});
    }
    if (!gl.has(Feature::indexed_blending)) {
        list.push_back(capability(GL_BLEND));
        list.push_back({{GL_COLOR_WRITEMASK},
                        integers,
                        [](Gl to, Key, const Value& on) { to.ColorMask(on[0], on[1], on[2], on[3]); },
                        Value{1, 1, 1, 1}});
    }
    if (each_blends_its_way) return;
    list.push_back({{},
                    several<integers, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA>,
                    [](Gl to, Key, const Value& by) { to.BlendFuncSeparate(by[0], by[1], by[2], by[3]); }});
    list.push_back({{},
                    several<integers, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA>,
                    [](Gl to, Key, const Value& by) { to.BlendEquationSeparate(by[0], by[1]); }});
}

void add_viewports(List& list, Gl gl) {
    if (!gl.has(Feature::viewport_arrays)) {
        list.push_back(capability(GL_SCISSOR_TEST));
        list.push_back(
            {{GL_VIEWPORT}, integers, [](Gl to, Key, const Value& at) { to.Viewport(at[0], at[1], at[2], at[3]); }});
        list.push_back(
            {{GL_SCISSOR_BOX}, integers, [](Gl to, Key, const Value& at) { to.Scissor(at[0], at[1], at[2], at[3]); }});
        return;
    }
    const auto count = static_cast<GLuint>(std::min(gl.integer(GL_MAX_VIEWPORTS), most_viewports));
    for (GLuint index = 0; index < count; ++index) {
        list.push_back(indexed_capability(GL_SCISSOR_TEST, index));
        list.push_back({{GL_VIEWPORT, index},
                        [](Gl from, Key key) {
                            Floats box{};
                            from.GetFloati_v(key.name, key.index, box.data());
                            return std::bit_cast<Value>(box);
                        },
                        [](Gl to, Key key, const Value& box) {
                            to.ViewportIndexedfv(key.index, std::bit_cast<Floats>(box).data());
                        }});
        list.push_back({{GL_SCISSOR_BOX, index}, indexed_integers, [](Gl to, Key key, const Value& box) {
                            to.ScissorIndexedv(key.index, box.data());
                        }});
    }
}

/// What is left of the fixed pipeline when there are shaders.
void add_compatibility(List& list) {
    for (const GLenum name : {GL_ALPHA_TEST, GL_POLYGON_STIPPLE}) list.push_back(capability(name));
    constexpr auto transfer = [](Gl gl, Key key, const Value& to) {
        gl.PixelTransferf(key.name, std::bit_cast<GLfloat>(to[0]));
    };
    for (const GLenum name : {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE})
        list.push_back({{name}, floats, transfer, Value{std::bit_cast<GLint>(1.0F)}});
    for (const GLenum name : {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_MAP_COLOR})
        list.push_back({{name}, floats, transfer, off});
}

}  // namespace

std::vector<StateItem> list_state_items(const Functions& gl) {
    List list;
    add_bindings(list, gl);
    add_pixel_store(list, gl);
    add_capabilities(list, gl);
    add_rasterizing(list, gl);
    add_blending(list, gl);
    add_viewports(list, gl);

    // A context that was made with no version asked for may name neither profile.
    if (!gl.is_es() && (gl.integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) == 0)
        add_compatibility(list);
    return list;
}

SavedState::SavedState(const Functions& gl, std::span<const StateItem> settings, bool keeps)
    : gl_(gl),
      settings_(keeps ? settings : settings.first(0)),
      context_(Context::current(gl.context.api)),
      active_texture_(keeps ? gl.integer(GL_ACTIVE_TEXTURE) : GL_TEXTURE0) {
    gl.ActiveTexture(GL_TEXTURE0);
    for (std::size_t i = 0; i < settings.size(); ++i) {
        const StateItem& setting = settings[i];
        if (keeps) values_.at(i) = setting.read(gl, setting.key);
        if (setting.neutral && (!keeps || setting.neutral != values_[i]))
            setting.write(gl, setting.key, *setting.neutral);
    }
}

// Only what differs is written, so that the driver has nothing to validate again.
SavedState::~SavedState() {
    restore_context();
    gl_.ActiveTexture(GL_TEXTURE0);
    for (std::size_t i = 0; i < settings_.size(); ++i) {
        const StateItem& setting = settings_[i];
        if (setting.read(gl_, setting.key) != values_[i]) setting.write(gl_, setting.key, values_[i]);
    }
    gl_.ActiveTexture(active_texture_);
}

}  // namespace vergence::detail::opengl
