#pragma once

// All of Vergence's calls to Dear ImGui. They are compiled in the program, after the program's own <imgui.h>, so the
// library has no ImGui in it that could collide with the program's.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>

#include <vergence/detail/panel_content.hpp>

namespace ImGui {
/// From <imgui_internal.h>, which a program may want to include itself, after its own macros.
IMGUI_API void ClearActiveID();  // NOLINT(readability-identifier-naming)
}  // namespace ImGui

namespace vergence::detail {

/// An ImGui context that is current only during these calls.
class ImguiContent final : public PanelContent {
public:
    static Result<std::unique_ptr<PanelContent>> create(const Look& look) {
        if (const std::string linked = ImGui::GetVersion(); linked != IMGUI_VERSION) {
            return fail(ErrorCode::invalid_argument,
                        "Panel::update was compiled with Dear ImGui " IMGUI_VERSION " but is linked with " + linked +
                            "; put your own ImGui before Vergence when compiling and linking");
        }
        return std::make_unique<ImguiContent>(look);
    }

    explicit ImguiContent(const Look& look) : has_background_(look.has_background) {
        const Current none(nullptr);
        context_ = ImGui::CreateContext();
        ImGui::SetCurrentContext(context_);
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.LogFilename = nullptr;
        io.DisplaySize = ImVec2(static_cast<float>(look.size.width), static_cast<float>(look.size.height));
        io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
        io.MouseDragThreshold = io.MouseDoubleClickMaxDist = look.text_size / 2;  // A hand trembles more than a mouse.
#ifdef IMGUI_HAS_TEXTURES
        io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
        add_font(look);
        set_style(look.text_size);
    }

    ImguiContent(const ImguiContent&) = delete;
    ImguiContent& operator=(const ImguiContent&) = delete;

    ~ImguiContent() override {
        const Current current(context_);
        ImGui::DestroyContext(context_);
    }

    Result<> draw(const PanelInput& input, const DesktopKeys& keys, const std::function<void()>& widgets,
                  PanelMesh& mesh) override {
        const Current current(context_);
#ifndef IMGUI_HAS_TEXTURES
        if (auto sent = send_textures(input.graphics, mesh); !sent) return sent;
#endif
        feed(input, keys);
        ImGui::NewFrame();
        ImGui::SetNextWindowPos(ImVec2(0, 0));
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("##panel", nullptr,
                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoBringToFrontOnFocus |
                         (has_background_ ? ImGuiWindowFlags_NoBackground : ImGuiWindowFlags_None));
        if (widgets) widgets();
        ImGui::SetCurrentContext(context_);
        ImGui::End();
        ImGui::Render();
#ifdef IMGUI_HAS_TEXTURES
        if (auto sent = send_textures(input.graphics, mesh); !sent) return sent;
#endif
        const ImDrawData& data = *ImGui::GetDrawData();
#if IMGUI_VERSION_NUM >= 18980
        for (const ImDrawList* list : data.CmdLists) append(*list, mesh);
#else
        for (int index = 0; index < data.CmdListsCount; ++index) append(*data.CmdLists[index], mesh);
#endif
        return {};
    }

    void interrupt() override {
        const Current current(context_);
        ImGui::ClearActiveID();
    }

    bool typing() const override {
        const Current current(context_);
        return ImGui::IsAnyItemActive() && ImGui::GetIO().WantTextInput;
    }

private:
    /// Puts back the context that was current before it.
    class Current {
    public:
        explicit Current(ImGuiContext* context) { ImGui::SetCurrentContext(context); }
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current() { ImGui::SetCurrentContext(before_); }

    private:
        ImGuiContext* before_ = ImGui::GetCurrentContext();
    };

    // An id is a pointer before ImGui 1.91.4, and an integer from then on.
    // NOLINTBEGIN(performance-no-int-to-ptr, google-readability-casting)
    static ImTextureID id_of(const Texture& texture) {
        return (ImTextureID) reinterpret_cast<std::uintptr_t>(texture.get());
    }
    static GpuImage* image_of(ImTextureID id) { return reinterpret_cast<GpuImage*>((std::uintptr_t)id); }
    // NOLINTEND(performance-no-int-to-ptr, google-readability-casting)

    /// The program's font comes first, and the built-in one has the letters that it lacks.
    static void add_font(const Look& look) {
        // First and last code points, which 1.92 has no need of. The built-in font's are all of Latin, Greek and
        // Cyrillic, and punctuation, currencies, units, arrows and the commonest signs of mathematics.
        static constexpr ImWchar all[] = {0x20, 0xFFFD, 0};
        static constexpr ImWchar built_in[] = {0x20,   0x52F,  0x1E00, 0x1FFF, 0x2010, 0x20BF, 0x2116, 0x2126,
                                               0x2190, 0x2195, 0x2202, 0x222B, 0x2248, 0x2265, 0};
        ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
        atlas.Flags |= ImFontAtlasFlags_NoPowerOfTwoHeight;
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.OversampleH = 1;
        config.PixelSnapH = true;
        const auto add = [&](std::span<const unsigned char> font, const ImWchar* ranges) {
            atlas.AddFontFromMemoryTTF(const_cast<unsigned char*>(font.data()), static_cast<int>(font.size()),
                                       std::round(look.text_size), &config, ranges);
            config.MergeMode = true;
        };
        if (!look.own_font.empty()) add(look.own_font, all);
        add(look.font, built_in);
    }

    /// With targets that a trembling laser can hit.
    static void set_style(float text_size) {
        // For text of 40 pixels.
        ImGuiStyle& style = ImGui::GetStyle();
        style.WindowPadding = ImVec2(48, 32);
        style.FramePadding = ImVec2(20, 12);
        style.ItemSpacing = ImVec2(16, 16);
        style.ItemInnerSpacing = ImVec2(16, 12);
        style.CellPadding = ImVec2(12, 8);
        style.IndentSpacing = 48;
        style.ScrollbarSize = 40;
        style.GrabMinSize = 28;
        style.WindowRounding = 32;
        style.FrameRounding = style.ChildRounding = style.PopupRounding = style.TabRounding = 12;
        style.GrabRounding = style.ScrollbarRounding = 10;
        style.WindowBorderSize = 2;
        style.ScaleAllSizes(text_size / 40);
#if IMGUI_VERSION_NUM >= 19190
        style.WindowBorderHoverPadding = (std::max)(style.WindowBorderHoverPadding, 1.0F);  // ImGui aborts on zero.
#endif

        const auto paint = [&](PanelColor color, std::initializer_list<ImGuiCol> parts) {
            for (const ImGuiCol part : parts) style.Colors[part] = ImColor(int{color.r}, color.g, color.b, color.a);
        };
        paint(theme::text, {ImGuiCol_Text});
        paint(theme::quiet_text, {ImGuiCol_TextDisabled});
        paint(theme::background, {ImGuiCol_WindowBg});
        paint(theme::raised, {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg});
        paint(theme::line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
        paint(theme::control,
              {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Tab, ImGuiCol_TitleBgActive});
        paint(theme::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                               ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrabHovered});
        paint(theme::chosen, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg,
                              ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_ScrollbarGrabActive});
        paint(theme::accent, {ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram});
    }

    static void feed(const PanelInput& input, const DesktopKeys& keys) {
        ImGuiIO& io = ImGui::GetIO();
        io.DeltaTime = (std::max)(input.elapsed.count(), 1e-4F);  // ImGui needs time to pass.
        const glm::vec2 mouse = input.mouse.value_or(glm::vec2(-FLT_MAX));
#if IMGUI_VERSION_NUM >= 18700
        io.ConfigInputTrickleEventQueue = false;
        io.AddMousePosEvent(mouse.x, mouse.y);
        io.AddMouseButtonEvent(ImGuiMouseButton_Left, input.down);
        io.AddMouseWheelEvent(0.0F, input.scroll);
#if IMGUI_VERSION_NUM >= 18900
        io.AddKeyEvent(ImGuiMod_Shift, keys.shift);
#else
        io.AddKeyEvent(ImGuiKey_ModShift, keys.shift);
#endif
        const auto set_key = [&](ImGuiKey key, bool down) { io.AddKeyEvent(key, down); };
#else
        io.KeyShift = keys.shift;
        io.MousePos = ImVec2(mouse.x, mouse.y);
        io.MouseDown[ImGuiMouseButton_Left] = input.down;
        io.MouseWheel = input.scroll;
        const auto set_key = [&](ImGuiKey key, bool down) {
            io.KeyMap[key] = key;
            io.KeysDown[key] = down;
        };
#endif
        io.AddInputCharactersUTF8(keys.text.c_str());
        set_key(ImGuiKey_Escape, keys.escape);
        set_key(ImGuiKey_Enter, keys.enter);
        set_key(ImGuiKey_Backspace, keys.backspace);
        set_key(ImGuiKey_Home, keys.home);
        set_key(ImGuiKey_End, keys.end);
        set_key(ImGuiKey_LeftArrow, keys.left);
        set_key(ImGuiKey_RightArrow, keys.right);
        set_key(ImGuiKey_UpArrow, keys.up);
        set_key(ImGuiKey_DownArrow, keys.down);
        set_key(ImGuiKey_Delete, keys.del);
        // In the simulator's window, Tab changes hands.
        set_key(ImGuiKey_Tab, keys.tab && io.WantTextInput);
    }

    static Pixels pixels_of(const unsigned char* rgba, int width, int height) {
        const Extent size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
        return {size, {rgba, rgba + std::size_t{size.width} * size.height * 4}};
    }

#ifdef IMGUI_HAS_TEXTURES
    /// After `Render`. ImGui asks for textures, and adds glyphs to them as they are first used.
    Result<> send_textures(const Graphics& graphics, PanelMesh& mesh) {
        for (ImTextureData* data : ImGui::GetPlatformIO().Textures) {
            if (data->Status == ImTextureStatus_WantDestroy) {
                textures_.erase(data);
                data->SetTexID(ImTextureID_Invalid);
                data->SetStatus(ImTextureStatus_Destroyed);
            } else if (data->Status == ImTextureStatus_WantCreate || data->Status == ImTextureStatus_WantUpdates) {
                if (data->Format != ImTextureFormat_RGBA32)
                    return fail(ErrorCode::invalid_argument, "a panel takes only ImGui's RGBA32 textures");
                Texture& texture = textures_[data];
                auto sent = upload_picture(graphics, pixels_of(data->Pixels, data->Width, data->Height), texture);
                if (!sent) return sent;
                data->SetTexID(id_of(texture));
                data->SetStatus(ImTextureStatus_OK);
                mesh.textures_changed = true;
            }
        }
        return {};
    }
#else
    /// Before `NewFrame`. There is one texture, which holds all the glyphs.
    Result<> send_textures(const Graphics& graphics, PanelMesh& mesh) {
        ImFontAtlas* atlas = ImGui::GetIO().Fonts;
        if (atlas->IsBuilt() && image_of(atlas->TexID) != nullptr) return {};
        unsigned char* rgba = nullptr;
        int width = 0;
        int height = 0;
        atlas->GetTexDataAsRGBA32(&rgba, &width, &height);
        Texture& texture = textures_[atlas];
        mesh.textures_changed = true;
        return upload_picture(graphics, pixels_of(rgba, width, height), texture).map([&] {
            atlas->SetTexID(id_of(texture));
        });
    }
#endif

    void append(const ImDrawList& list, PanelMesh& mesh) const {
        for (const ImDrawCmd& command : list.CmdBuffer) {
            if (command.ElemCount == 0) continue;
            const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
            for (const ImDrawIdx index : std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
                const ImDrawVert& vertex = vertices[index];
                const auto byte = [&](int shift) { return static_cast<std::uint8_t>(vertex.col >> shift); };
                const PanelColor color{byte(IM_COL32_R_SHIFT), byte(IM_COL32_G_SHIFT), byte(IM_COL32_B_SHIFT),
                                       byte(IM_COL32_A_SHIFT)};
                mesh.vertices.push_back({{vertex.pos.x, vertex.pos.y}, {vertex.uv.x, vertex.uv.y}, color});
            }
            GpuImage* image = image_of(command.GetTexID());
            const ImVec4& clip = command.ClipRect;
            mesh.runs.push_back({mesh.vertices.size(), image, {clip.x, clip.y, clip.z, clip.w}});

            // The program may have drawn into an image of its own.
            mesh.textures_changed |=
                std::ranges::none_of(textures_, [&](const auto& own) { return own.second.get() == image; });
        }
    }

    ImGuiContext* context_ = nullptr;
    bool has_background_;
    std::map<const void*, Texture> textures_;  ///< By what ImGui knows each as.
};

}  // namespace vergence::detail
