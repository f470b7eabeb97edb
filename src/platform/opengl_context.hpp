#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace vergence::detail::opengl {

/// What is current on a thread. GLX, EGL and WGL are looked for among the libraries that the program has loaded, so
/// nothing here links or loads them.
struct Context {
    enum class Api { none, glx, egl, wgl };
    using Function = void (*)();

    Api api = Api::none;
    void* display = nullptr;  ///< With WGL, the device context.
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

    /// What the context was made with. An EGL context may have none, and has no visual. WGL has neither.
    struct Config {
        void* handle = nullptr;
        std::uint32_t visual = 0;
    };
    Config config() const;

    /// For work that tries to make this context current when it may no longer exist. A failure of that would otherwise
    /// end the process.
    void ignoring_errors(const std::function<void()>& work) const;

    /// While the result lives, `callback` runs if the program is about to close the display, after which even a try
    /// would crash. Null where it would not.
    std::shared_ptr<void> before_display_closes(std::function<void()> callback) const;

    bool operator==(const Context&) const = default;
};

}  // namespace vergence::detail::opengl
