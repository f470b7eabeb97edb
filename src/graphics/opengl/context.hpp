#pragma once

#include <cstdint>

namespace vergence::detail::opengl {

/// What is current on a thread. GLX and EGL are looked for among the libraries that the program has loaded, so nothing
/// here links or loads either.
struct Context {
    enum class Api { none, glx, egl };
    using Function = void (*)();

    Api api = Api::none;
    void* display = nullptr;
    void* handle = nullptr;
    std::uintptr_t draw = 0;  ///< A GLXDrawable or an EGLSurface.
    std::uintptr_t read = 0;

    static Context current();

    /// Asks only `api`, which is much quicker than looking for the other.
    static Context current(Api api);

    /// Makes this the thread's again, if it no longer is. With no `api`, that leaves the thread with none.
    void restore() const;

    /// Null with no `api`.
    Function function(const char* name) const;

    /// What the context was made with. An EGL context may have none, and has no visual.
    struct Config {
        void* handle = nullptr;
        std::uint32_t visual = 0;
    };
    Config config() const;

    bool operator==(const Context&) const = default;
};

}  // namespace vergence::detail::opengl
