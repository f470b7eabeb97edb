#pragma once

#include <vector>

#include "graphics/opengl/functions.hpp"

namespace vergence::detail::opengl {

/// Undoes what switching shader programs costs the one that is in use: OpenGL frees it if it was deleted while in use,
/// and forgets which subroutines it had chosen.
class KeptProgram {
public:
    explicit KeptProgram(const Functions& gl);

    void keep();
    /// Uses it again.
    void restore();

private:
    const Functions& gl_;
    bool has_pipelines_;
    std::vector<GLenum> stages_;  ///< That can have subroutines.

    GLuint program_ = 0;
    GLuint holder_ = 0;                             ///< A program pipeline, which counts as a use of it.
    std::vector<std::vector<GLuint>> subroutines_;  ///< By stage.
};

}  // namespace vergence::detail::opengl
