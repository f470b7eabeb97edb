#include <array>
#include <map>
#include <mutex>
#include <optional>

#include <dlfcn.h>

#include "platform/opengl_context.hpp"

// Last, for the sake of X11's macros. Only their types and constants are used.
#include <EGL/egl.h>
#include <GL/glx.h>

// From <X11/Xlibint.h>, whose macros break C++'s headers.
using CloseHook = int (*)(Display*, XExtCodes*);
extern "C" CloseHook XESetCloseDisplay(Display*, int, CloseHook);  // NOLINT(readability-identifier-naming)

namespace vergence::detail::opengl {
namespace {

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define VERGENCE_SYMBOL(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(dlsym(library, #name))

struct Glx {
    static constexpr std::array libraries{"libGLX.so.0", "libGL.so.1"};
    void* library;
    VERGENCE_SYMBOL(glXGetCurrentContext);
    VERGENCE_SYMBOL(glXGetCurrentDisplay);
    VERGENCE_SYMBOL(glXGetCurrentDrawable);
    VERGENCE_SYMBOL(glXGetCurrentReadDrawable);
    VERGENCE_SYMBOL(glXMakeContextCurrent);
    VERGENCE_SYMBOL(glXGetProcAddress);
    VERGENCE_SYMBOL(glXQueryContext);
    VERGENCE_SYMBOL(glXChooseFBConfig);
    VERGENCE_SYMBOL(glXGetFBConfigAttrib);
    VERGENCE_SYMBOL(XAddExtension);
    VERGENCE_SYMBOL(XESetCloseDisplay);
    VERGENCE_SYMBOL(XFree);
    VERGENCE_SYMBOL(XSetErrorHandler);
    VERGENCE_SYMBOL(XSync);
};

struct Egl {
    static constexpr std::array libraries{"libEGL.so.1"};
    void* library;
    VERGENCE_SYMBOL(eglGetCurrentContext);
    VERGENCE_SYMBOL(eglGetCurrentDisplay);
    VERGENCE_SYMBOL(eglGetCurrentSurface);
    VERGENCE_SYMBOL(eglMakeCurrent);
    VERGENCE_SYMBOL(eglGetProcAddress);
    VERGENCE_SYMBOL(eglQueryContext);
    VERGENCE_SYMBOL(eglChooseConfig);
};

/// Null until the program has loaded the library. From then on it is kept loaded.
template <class Functions>
const Functions* loaded() {
    static std::mutex mutex;
    static std::optional<Functions> functions;
    const std::scoped_lock lock(mutex);
    for (const char* name : Functions::libraries) {
        if (functions) break;
        if (void* library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD)) functions = Functions{library};
    }
    return functions ? &*functions : nullptr;
}

void make_current(const Context& context) {
    if (context.api == Context::Api::glx) {
        loaded<Glx>()->glXMakeContextCurrent(static_cast<Display*>(context.display), context.draw, context.read,
                                             static_cast<GLXContext>(context.handle));
    } else if (context.api == Context::Api::egl) {
        loaded<Egl>()->eglMakeCurrent(context.display, reinterpret_cast<EGLSurface>(context.draw),
                                      reinterpret_cast<EGLSurface>(context.read), context.handle);
    }
}

Context::Config glx_config(Display* display, GLXContext context) {
    const Glx& glx = *loaded<Glx>();
    std::array<int, 3> wanted{GLX_FBCONFIG_ID, 0, None};
    int screen = 0;
    glx.glXQueryContext(display, context, GLX_FBCONFIG_ID, &wanted[1]);
    glx.glXQueryContext(display, context, GLX_SCREEN, &screen);
    int count = 0;
    GLXFBConfig* const found = glx.glXChooseFBConfig(display, screen, wanted.data(), &count);
    if (found == nullptr) return {};
    GLXFBConfig config = count > 0 ? *found : nullptr;
    glx.XFree(static_cast<void*>(found));
    int visual = 0;
    if (config != nullptr) glx.glXGetFBConfigAttrib(display, config, GLX_VISUAL_ID, &visual);
    return {config, static_cast<std::uint32_t>(visual)};
}

Context::Config egl_config(EGLDisplay display, EGLContext context) {
    const Egl& egl = *loaded<Egl>();
    std::array<EGLint, 3> wanted{EGL_CONFIG_ID, 0, EGL_NONE};
    egl.eglQueryContext(display, context, EGL_CONFIG_ID, &wanted[1]);
    Context::Config config;
    EGLint count = 0;
    if (wanted[1] != 0) egl.eglChooseConfig(display, wanted.data(), &config.handle, 1, &count);
    return config;
}

/// Xlib tells an extension when its display closes, so each watch is one, of the client's own.
struct DisplayWatches {
    std::mutex mutex;
    std::map<XExtCodes*, std::function<void()>> callbacks;

    static DisplayWatches& all() {
        static auto* const watches = new DisplayWatches;  // A display may be closed at exit.
        return *watches;
    }

    /// Empty if the display has closed, or the watch has ended.
    std::function<void()> take(XExtCodes* extension) {
        const std::scoped_lock lock(mutex);
        auto entry = callbacks.extract(extension);
        return entry ? std::move(entry.mapped()) : nullptr;
    }
};

}  // namespace

void Context::ignoring_errors(const std::function<void()>& work) const {
    if (api != Api::glx) return work();
    const Glx& glx = *loaded<Glx>();
    glx.XSync(static_cast<Display*>(display), False);  // The program's own errors are still its own.
    const XErrorHandler programs = glx.XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    work();
    glx.XSync(static_cast<Display*>(display), False);
    glx.XSetErrorHandler(programs);
}

std::shared_ptr<void> Context::before_display_closes(std::function<void()> callback) const {
    if (api != Api::glx) return nullptr;
    auto* const connection = static_cast<Display*>(display);
    XExtCodes* const extension = loaded<Glx>()->XAddExtension(connection);
    if (extension == nullptr) return nullptr;
    const auto is_open = std::make_shared<bool>(true);
    {
        const std::scoped_lock lock(DisplayWatches::all().mutex);
        DisplayWatches::all().callbacks[extension] = [is_open, callback = std::move(callback)] {
            *is_open = false;
            callback();
        };
    }
    loaded<Glx>()->XESetCloseDisplay(connection, extension->extension, [](Display*, XExtCodes* closing) {
        if (const auto taken = DisplayWatches::all().take(closing)) taken();
        return 0;
    });
    return {extension, [connection, is_open](XExtCodes* ended) {
                if (!*is_open) return;
                DisplayWatches::all().take(ended);
                loaded<Glx>()->XESetCloseDisplay(connection, ended->extension, nullptr);
            }};
}

Context Context::current(Api api) {
    if (const Glx* glx = api == Api::glx ? loaded<Glx>() : nullptr; glx != nullptr && glx->glXGetCurrentContext()) {
        return {api, glx->glXGetCurrentDisplay(), glx->glXGetCurrentContext(), glx->glXGetCurrentDrawable(),
                glx->glXGetCurrentReadDrawable()};
    }
    if (const Egl* egl = api == Api::egl ? loaded<Egl>() : nullptr; egl != nullptr && egl->eglGetCurrentContext()) {
        return {api, egl->eglGetCurrentDisplay(), egl->eglGetCurrentContext(),
                reinterpret_cast<std::uintptr_t>(egl->eglGetCurrentSurface(EGL_DRAW)),
                reinterpret_cast<std::uintptr_t>(egl->eglGetCurrentSurface(EGL_READ))};
    }
    return {};
}

Context Context::current() {
    const Context glx = current(Api::glx);
    return glx.api != Api::none ? glx : current(Api::egl);
}

void Context::restore() const {
    if (api != Api::none && current(api) == *this) return;

    // Neither API takes a thread over from the other.
    if (const Context other = current(); other.api != api) make_current({other.api, other.display});
    make_current(*this);
}

Context::Function Context::function(const char* name) const {
    if (api == Api::glx) return loaded<Glx>()->glXGetProcAddress(reinterpret_cast<const GLubyte*>(name));
    return api == Api::egl ? loaded<Egl>()->eglGetProcAddress(name) : nullptr;
}

Context::Config Context::config() const {
    if (api == Api::glx) return glx_config(static_cast<Display*>(display), static_cast<GLXContext>(handle));
    return api == Api::egl ? egl_config(display, handle) : Config{};
}

}  // namespace vergence::detail::opengl
