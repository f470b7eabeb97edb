#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "graphics/opengl/functions.hpp"

namespace vergence::detail::opengl {

/// One piece of a context's state.
struct StateItem {
    using Value = std::array<GLint, 4>;  ///< Floats are kept as their bits.

    /// Which one: its name in `glGet`, and the draw buffer, viewport or target that it is for.
    struct Key {
        GLenum name;
        GLuint index = 0;
    };

    Key key;
    Value (*read)(const Functions&, Key);
    void (*write)(const Functions&, Key, const Value&);
    std::optional<Value> neutral;  ///< What it is while we work. Without one, whoever needs it sets it.
};

/// All the state of this context that could spoil our drawing or a runtime's, or that either is likely to change.
std::vector<StateItem> list_state_items(const Functions& gl);

/// From the neutral state, has what is drawn into an sRGB image encoded. In OpenGL ES it already is.
inline void turn_on_srgb(const Functions& gl) {
    if (!gl.is_es()) gl.Enable(GL_FRAMEBUFFER_SRGB);
}

/// While it lives the context is in a neutral state, with texture unit 0 active. Then it is as the program left it.
class SavedState {
public:
    /// Without `keeps` it reads nothing, and puts back only the context.
    SavedState(const Functions& gl, std::span<const StateItem> settings, bool keeps);
    SavedState(const SavedState&) = delete;
    SavedState& operator=(const SavedState&) = delete;
    ~SavedState();

    /// Makes the program's context and drawables current again, if a runtime has left others.
    void restore_context() const { context_.restore(); }

    static constexpr std::size_t most_settings = 160;

private:
    const Functions& gl_;
    std::span<const StateItem> settings_;
    Context context_;
    GLint active_texture_;
    std::array<StateItem::Value, most_settings> values_;
};

}  // namespace vergence::detail::opengl
