#include "graphics/opengl/functions.hpp"

#include <charconv>

namespace vergence::detail::opengl {
namespace {

std::string_view as_text(const GLubyte* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }

}  // namespace

GLint Functions::integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
}

std::string_view Functions::text(GLenum name) const { return as_text(GetString(name)); }

// From the text, since asking a context older than 3.0 for the numbers is an error.
Version Functions::version() const {
    const std::string_view words = text(GL_VERSION);
    const char* const end = words.data() + words.size();
    Version version{};
    const auto [dot, error] = std::from_chars(words.data(), words.data() + words.size(), version[0]);
    if (error == std::errc{} && dot != end) std::from_chars(dot + 1, end, version[1]);
    return version;
}

bool Functions::has(Version since, std::string_view extension) const {
    if (version() >= since) return true;
    for (auto index = static_cast<GLuint>(integer(GL_NUM_EXTENSIONS)); index-- > 0;) {
        if (as_text(GetStringi(GL_EXTENSIONS, index)) == extension) return true;
    }
    return false;
}

}  // namespace vergence::detail::opengl
