#include <atomic>

#include <windows.h>

#include "platform/opengl_context.hpp"

namespace vergence::detail::opengl {
namespace {

/// Null until the program has loaded it. From then on it is kept loaded.
HMODULE opengl32() {
    static std::atomic<HMODULE> known = nullptr;
    HMODULE library = known;
    if (library == nullptr && GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN, L"opengl32.dll", &library) != FALSE)
        known = library;
    return library;
}

template <class To>
To as(PROC function) {
    return reinterpret_cast<To>(reinterpret_cast<Context::Function>(function));
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define VERGENCE_SYMBOL(name) decltype(&::name) name = as<decltype(&::name)>(GetProcAddress(opengl32(), #name))

struct Wgl {
    VERGENCE_SYMBOL(wglGetCurrentContext);
    VERGENCE_SYMBOL(wglGetCurrentDC);
    VERGENCE_SYMBOL(wglGetProcAddress);
    VERGENCE_SYMBOL(wglMakeCurrent);
};

/// The library must be loaded.
const Wgl& wgl() {
    static const Wgl functions;
    return functions;
}

}  // namespace

Context Context::current(Api api) {
    if (api != Api::wgl || opengl32() == nullptr || wgl().wglGetCurrentContext() == nullptr) return {};
    return {api, wgl().wglGetCurrentDC(), wgl().wglGetCurrentContext()};
}

Context Context::current() { return current(Api::wgl); }

void Context::restore() const {
    if (current() != *this) wgl().wglMakeCurrent(static_cast<HDC>(display), static_cast<HGLRC>(handle));
}

// The library has the functions of OpenGL 1.1, and the driver has only the later ones.
Context::Function Context::function(const char* name) const {
    if (api != Api::wgl) return nullptr;
    const PROC exported = GetProcAddress(opengl32(), name);
    return as<Function>(exported != nullptr ? exported : wgl().wglGetProcAddress(name));
}

// NOLINTBEGIN(readability-convert-member-functions-to-static, performance-unnecessary-value-param): as declared.
Context::Config Context::config() const { return {}; }

void Context::ignoring_errors(const std::function<void()>& work) const { work(); }

std::shared_ptr<void> Context::before_display_closes(std::function<void()> /*callback*/) const { return nullptr; }
// NOLINTEND(readability-convert-member-functions-to-static, performance-unnecessary-value-param)

}  // namespace vergence::detail::opengl
