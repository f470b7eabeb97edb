#include "ui/theme.hpp"

#include <array>
#include <cmath>
#include <initializer_list>

#include "graphics/font.hpp"

namespace vergence::detail::theme {
namespace {

constexpr ImU32 control = IM_COL32(42, 49, 63, 255);
constexpr ImU32 hovered = IM_COL32(62, 74, 96, 255);

// First and last code points. The wide set has Latin, Greek, Cyrillic, punctuation and the minus sign.
constexpr std::array<ImWchar, 9> wide_set{0x20, 0x17F, 0x384, 0x45F, 0x2010, 0x2026, 0x2212, 0x2212, 0};
constexpr std::array<ImWchar, 3> latin_set{0x20, 0xFF, 0};

void add_font(float size, const ImWchar* ranges) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    const auto file = built_in_font();
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(file.data()), static_cast<int>(file.size()),
                                               std::round(size), &config, ranges);
}

void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
}

}  // namespace

void apply(float text_size) {
    add_font(text_size, wide_set.data());
    add_font(0.75F * text_size, wide_set.data());
    add_font(1.4F * text_size, latin_set.data());

    // For text of 40 pixels.
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {48, 32};
    style.FramePadding = {20, 12};
    style.ItemSpacing = {16, 16};
    style.ItemInnerSpacing = {16, 12};
    style.CellPadding = {12, 8};
    style.IndentSpacing = 48;
    style.ScrollbarSize = 40;
    style.GrabMinSize = 28;
    style.WindowRounding = 32;
    style.FrameRounding = style.ChildRounding = style.PopupRounding = style.TabRounding = 12;
    style.GrabRounding = style.ScrollbarRounding = 10;
    style.WindowBorderSize = 2;
    style.ScaleAllSizes(text_size / 40);

    paint(text, {ImGuiCol_Text});
    paint(quiet_text, {ImGuiCol_TextDisabled});
    paint(background, {ImGuiCol_WindowBg});
    paint(raised, {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg});
    paint(line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint(control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Tab, ImGuiCol_TitleBgActive});
    paint(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                    ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrabHovered});
    paint(chosen, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab,
                   ImGuiCol_SliderGrabActive, ImGuiCol_ScrollbarGrabActive});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram});
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

void write(ImVec2 corner, std::string_view words, Font which, ImU32 color) {
    const ImFont* face = font(which);
    ImGui::GetWindowDrawList()->AddText(face, face->FontSize, corner, color, words.data(), words.data() + words.size());
}

}  // namespace vergence::detail::theme
