#include "ui/menu_page.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "ui/theme.hpp"
#include "ui/timing_graph.hpp"

namespace vergence::detail {
namespace {

using theme::Font;
using theme::ShortText;
using theme::write;

// Pixels.
constexpr float left = 48;
constexpr float right = MenuPage::size.width - left;
constexpr float column = 340;  ///< Where controls start, after their labels.
constexpr float item_height = 64;
constexpr float graph_height = 172;
constexpr float fact_pitch = 36;

namespace row {
constexpr float title = 32;
constexpr float scale = 120;
constexpr float limits = 240;
constexpr float quality = 352;
constexpr float drawing = 432;
constexpr float posture = 512;
constexpr float menu = 592;
constexpr float timing = 704;
constexpr float facts = 920;
constexpr float buttons = 1076;
}  // namespace row

struct Item {
    std::string_view name;
    float x;
    float y;
    float width;
};

// clang-format off
constexpr auto items = std::to_array<Item>({
    {"world_scale", column, row::scale, 536}, {"reset_scale", 892, row::scale, 260},
    {"min_scale-",  340, row::limits, 64}, {"min_scale",  408, row::limits, 124}, {"min_scale+",  536, row::limits, 64},
    {"max_scale-",  616, row::limits, 64}, {"max_scale",  684, row::limits, 124}, {"max_scale+",  812, row::limits, 64},
    {"scale_rate-", 892, row::limits, 64}, {"scale_rate", 960, row::limits, 124}, {"scale_rate+", 1088, row::limits, 64},
    {"scene_quality", column, row::quality, 536},
    {"wireframe", column, row::drawing, 260}, {"adaptive_resolution", 616, row::drawing, 260},
    {"standing", column, row::posture, 260}, {"seated", 616, row::posture, 260}, {"centre_view", 892, row::posture, 260},
    {"high_quality", column, row::menu, 260}, {"curved", 616, row::menu, 260}, {"antialias", 892, row::menu, 260},
    {"exit", left, row::buttons, 260}, {"close", 892, row::buttons, 260},
});
// clang-format on

/// What a stepper goes through.
constexpr std::array steps{0.01F, 0.02F, 0.05F, 0.1F, 0.2F, 0.5F, 1.0F, 2.0F, 5.0F, 10.0F, 20.0F, 50.0F, 100.0F};

const Item* find_item(std::string_view name) {
    const auto item = std::ranges::find(items, name, &Item::name);
    return item != items.end() ? &*item : nullptr;
}

/// Puts the widget that is made during its life in an item's place, and gives it that item's id.
class At {
public:
    explicit At(std::string_view name) : item_(*find_item(name)) {
        ImGui::PushID(&item_);
        ImGui::SetCursorScreenPos({item_.x, item_.y});
        ImGui::SetNextItemWidth(item_.width);
    }
    At(const At&) = delete;
    At& operator=(const At&) = delete;
    ~At() { ImGui::PopID(); }

    const Item* operator->() const { return &item_; }

private:
    const Item& item_;
};

void label(float y, std::string_view text) { write({left, y + ImGui::GetStyle().FramePadding.y}, text); }

void rule(float y) { ImGui::GetWindowDrawList()->AddRectFilled({left, y - 1}, {right, y + 1}, theme::line); }

bool button(std::string_view name, const char* text) {
    const At at(name);
    return ImGui::Button(text, {at->width, item_height});
}

/// A button that is lit while it is `on`. Returns whether it was clicked.
bool choice(std::string_view name, const char* text, bool on) {
    if (on) {
        ImGui::PushStyleColor(ImGuiCol_Button, theme::chosen);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, theme::chosen_hovered);
    }
    const bool clicked = button(name, text);
    if (on) ImGui::PopStyleColor(2);
    return clicked;
}

/// Only if all of the text is one number.
std::optional<float> number_in(std::string_view text) {
    float number = 0.0F;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// A field between two buttons. What is typed counts only at Enter, and only within the range.
void stepper(std::string_view name, std::string_view title, float& value, float min, float max) {
    const ShortText less("{}-", name);
    const ShortText more("{}+", name);
    write({find_item(less)->x, row::limits - 40}, title, Font::small, theme::quiet_text);
    if (button(less, "−")) {
        const auto next = std::ranges::lower_bound(steps, value);
        value = next != steps.begin() ? std::max(next[-1], min) : min;
    }
    if (button(more, "+")) {
        const auto next = std::ranges::upper_bound(steps, value);
        value = next != steps.end() ? std::min(*next, max) : max;
    }

    std::array<char, 32> text{};
    fmt::format_to_n(text.data(), text.size() - 1, "{:.3g}", value);
    const At at(name);
    constexpr auto flags =
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CharsNoBlank;
    if (ImGui::InputText("##field", text.data(), text.size(), flags)) {
        if (const auto typed = number_in(text.data()); typed && *typed >= min && *typed <= max) value = *typed;
    }
}

void show_scale(Settings& settings) {
    label(row::scale, "World scale");
    {
        const At at("world_scale");
        ImGui::SliderFloat("##slider", &settings.world_scale, settings.min_scale, settings.max_scale, "%.2f",
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
    }
    if (button("reset_scale", "Reset")) settings.world_scale = 1.0F;
    stepper("min_scale", "Smallest", settings.min_scale, Settings::least, settings.max_scale);
    stepper("max_scale", "Largest", settings.max_scale, settings.min_scale, Settings::most);
    stepper("scale_rate", "Rate, a second", settings.scale_rate, Settings::least, Settings::most);
    settings.world_scale = std::clamp(settings.world_scale, settings.min_scale, settings.max_scale);

    write({left, row::limits - 2}, "Page Up, Page Down\nand Home work too", Font::small, theme::quiet_text);
}

void show_switches(Settings& settings) {
    label(row::drawing, "Drawing");
    if (choice("wireframe", "Wireframe", settings.wireframe)) settings.wireframe = !settings.wireframe;
    if (choice("adaptive_resolution", "Adaptive", settings.adaptive_resolution)) {
        settings.adaptive_resolution = !settings.adaptive_resolution;
    }

    label(row::posture, "Posture");
    if (choice("standing", "Standing", !settings.seated)) settings.seated = false;
    if (choice("seated", "Seated", settings.seated)) settings.seated = true;

    label(row::menu, "This menu");
    if (choice("high_quality", "High quality", settings.high_quality)) {
        settings.high_quality = !settings.high_quality;
        if (!settings.high_quality) settings.curved = settings.antialias = false;
    }
    const auto refinement = [&](std::string_view name, const char* text, bool& on) {
        if (!choice(name, text, on && settings.high_quality)) return;
        on = !(on && settings.high_quality);
        settings.high_quality = true;
    };
    refinement("curved", "Curved", settings.curved);
    refinement("antialias", "Antialias", settings.antialias);
}

/// Beside its switch: what the adaptive resolution has come to, or why it cannot work.
void show_adaptation(const Timing& timing) {
    if (timing.recent().empty()) return;
    const ShortText text = timing.gpu.frames == 0
                               ? ShortText("no GPU times")
                               : ShortText("now {:.0f} %", 100 * timing.recent().back().viewport_scale);
    write({900, row::drawing + ImGui::GetStyle().FramePadding.y}, text, Font::body, theme::quiet_text);
}

void show_timing(const Timing* timing) {
    const ImVec2 min{column, row::timing};
    const ImVec2 max{right, row::timing + graph_height};
    write({left, row::timing}, "Frame time");
    ImGui::GetWindowDrawList()->AddRectFilled(min, max, theme::raised, ImGui::GetStyle().FrameRounding);
    if (timing == nullptr) {
        write({min.x + 24, (min.y + max.y) / 2 - 16}, "Not shown while the clock steps", Font::small,
              theme::quiet_text);
        return;
    }
    draw_timing_legend(timing->recent(), {left, max.y - 3 * fact_pitch - 4}, fact_pitch);
    draw_timing_graph(timing->recent(), min, max);
}

/// One line. What is too long loses its start, since a path's end says most.
void write_value(float y, std::string_view text) {
    const ImFont& font = *theme::font(Font::small);
    const auto width = [&](std::string_view part) {
        return font.CalcTextSizeA(font.FontSize, FLT_MAX, 0.0F, part.data(), part.data() + part.size()).x;
    };
    constexpr std::string_view ellipsis = "…";
    constexpr std::size_t more_than_fits = 256;
    text = text.substr(0, text.find('\n'));
    float x = column;
    if (x + width(text) > right) {
        write({x, y}, ellipsis, Font::small);
        x += width(ellipsis);
        text.remove_prefix(text.size() - std::min(text.size(), more_than_fits));
        while (!text.empty() && (x + width(text) > right || (text.front() & 0xC0) == 0x80)) text.remove_prefix(1);
    }
    write({x, y}, text, Font::small);
}

}  // namespace

std::optional<glm::vec2> MenuPage::pixel_of(std::string_view item, float along) {
    const Item* found = find_item(item);
    if (found == nullptr) return std::nullopt;
    return glm::vec2(found->x + along * found->width, found->y + item_height / 2);
}

void MenuPage::show_quality(Settings& settings, const std::function<Extent(float quality)>& eye_size_at) {
    constexpr int step = 5;
    label(row::quality, "Scene quality");
    int percent = dragged_percent_.value_or(static_cast<int>(std::lround(100 * settings.scene_quality)));
    const At at("scene_quality");
    int notch = percent / step;
    const ShortText text("{} %%", percent);
    ImGui::SliderInt("##slider", &notch, 50 / step, 200 / step, text.c_str(), ImGuiSliderFlags_NoInput);
    if (ImGui::IsItemActive()) {
        dragged_percent_ = percent = notch * step;
    } else if (std::exchange(dragged_percent_, std::nullopt) && ImGui::IsMousePosValid()) {  // Not cancelled.
        settings.scene_quality = static_cast<float>(percent) / 100;
    }

    const auto [width, height] = eye_size_at(static_cast<float>(percent) / 100);
    write({at->x + at->width + 24, at->y + ImGui::GetStyle().FramePadding.y}, ShortText("{} × {}", width, height),
          Font::body, theme::quiet_text);
}

MenuPage::Request MenuPage::show(Settings& settings, const std::function<Extent(float quality)>& eye_size_at,
                                 std::span<const Fact> facts, const Timing* timing) {
    write({left, row::title}, "Settings", Font::heading, theme::accent);
    show_scale(settings);
    rule(row::quality - 24);
    show_quality(settings, eye_size_at);
    show_switches(settings);
    if (settings.adaptive_resolution && timing != nullptr) show_adaptation(*timing);
    rule(row::timing - 24);
    show_timing(timing);
    rule(row::facts - 20);

    float y = row::facts;
    for (const auto& [name, value] : facts) {
        write({left, y}, name, Font::small, theme::quiet_text);
        write_value(y, value);
        y += fact_pitch;
    }

    Request request = Request::none;
    if (button("centre_view", "Centre view")) request = Request::centre_view;
    if (button("close", "Close")) request = Request::close;
    ImGui::PushStyleColor(ImGuiCol_Text, theme::danger);
    if (button("exit", "Exit")) request = Request::exit;
    ImGui::PopStyleColor();
    return request;
}

}  // namespace vergence::detail
