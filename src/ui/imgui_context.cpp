#include "ui/imgui_context.hpp"

#include <algorithm>
#include <cfloat>

#include <imgui_internal.h>

#include "ui/theme.hpp"

namespace vergence::detail {
namespace {

/// ImGui needs time to pass, and a frame's delta can be zero.
constexpr float shortest_frame = 1e-4F;

void set_key(ImGuiIO& io, decltype(ImGuiKey_Enter) key, bool down) {
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
    io.AddKeyEvent(key, down);
#else
    io.KeyMap[key] = key;
    io.KeysDown[key] = down;
#endif
}

}  // namespace

ImguiContext::ImguiContext(Extent size, float text_size) {
    const Current none(nullptr);
    context_.reset(ImGui::CreateContext());
    const Current current = make_current();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    theme::apply(text_size);
}

void ImguiContext::Destroy::operator()(ImGuiContext* context) const {
    const Current current(context);
    ImGui::DestroyContext(context);
}

Pixels ImguiContext::bake_fonts() const {
    const Current current = make_current();
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    unsigned char* rgba = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&rgba, &width, &height);
    const Extent size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    return {size, {rgba, rgba + std::size_t{size.width} * size.height * 4}};
}

void ImguiContext::feed(const PanelMouse& mouse, const DesktopKeys& keys, Seconds elapsed) const {
    const Current current = make_current();
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime = std::max(elapsed.count(), shortest_frame);

    const glm::vec2 position = mouse.position().value_or(glm::vec2(-FLT_MAX));
    io.MousePos = {position.x, position.y};
    io.MouseDown[ImGuiMouseButton_Left] = mouse.down();
    io.MouseWheel = mouse.scroll();

    io.AddInputCharactersUTF8(keys.text.c_str());
    set_key(io, ImGuiKey_Escape, keys.escape);
    set_key(io, ImGuiKey_Enter, keys.enter);
    set_key(io, ImGuiKey_Backspace, keys.backspace);
    set_key(io, ImGuiKey_Home, keys.home);
}

void ImguiContext::interrupt() const {
    const Current current = make_current();
    ImGui::ClearActiveID();
}

bool ImguiContext::typing() const {
    const Current current = make_current();
    return ImGui::GetActiveID() != 0 && ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr;
}

}  // namespace vergence::detail
