#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "ui/menu_page.hpp"
#include "ui/timing_graph.hpp"

namespace vergence::detail::menu_page {
namespace {

// Pixels.
constexpr float graph_height = 172;
constexpr float fact_pitch = 36;

/// What a stepper goes through.
constexpr std::array steps{0.01F, 0.02F, 0.05F, 0.1F, 0.2F, 0.5F, 1.0F, 2.0F, 5.0F, 10.0F, 20.0F, 50.0F, 100.0F};

/// Only if all of the text is one number.
std::optional<float> number_in(std::string_view text) {
    float number = 0.0F;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// A field between two buttons. What is typed counts only at Enter, and only within the range.
void stepper(const Sheet& sheet, std::string_view name, std::string_view title, float& value, float min, float max) {
    if (!sheet.shows(name)) return;
    const PixelBox less = sheet.box(ShortText("{}-", name));
    sheet.note(less.min - glm::vec2(0, 40), title);
    if (sheet.ui.button(less, "−")) {
        const auto next = std::ranges::lower_bound(steps, value);
        value = next != steps.begin() ? std::max(next[-1], min) : min;
    }
    if (sheet.ui.button(sheet.box(ShortText("{}+", name)), "+")) {
        const auto next = std::ranges::upper_bound(steps, value);
        value = next != steps.end() ? std::min(*next, max) : max;
    }
    if (const auto text = sheet.ui.field(sheet.box(name), ShortText("{:.3g}", value))) {
        if (const auto typed = number_in(*text); typed && *typed >= min && *typed <= max) value = *typed;
    }
}

void show_scale(const Sheet& sheet, Settings& settings) {
    stepper(sheet, "min_scale", "Smallest", settings.min_scale, Settings::least, settings.max_scale);
    stepper(sheet, "max_scale", "Largest", settings.max_scale, settings.min_scale, Settings::most);
    stepper(sheet, "scale_rate", "Rate, a second", settings.scale_rate, Settings::least, Settings::most);

    // The slider is logarithmic, and goes by hundredths.
    const PixelBox box = sheet.box("world_scale");
    const float span = std::log(settings.max_scale / settings.min_scale);
    float& scale = settings.world_scale;
    if (const auto drag = sheet.ui.drag(box))
        scale = std::round(100 * settings.min_scale * std::exp(span * drag->share)) / 100;
    if (sheet.ui.button(sheet.box("reset_scale"), "Reset")) scale = 1.0F;
    scale = std::clamp(scale, settings.min_scale, settings.max_scale);
    sheet.ui.slider(box, span > 0 ? std::log(scale / settings.min_scale) / span : 0.0F, ShortText("{:.2f}", scale));

    sheet.label(row::scale, "World scale");
    if (!sheet.shows("world_scale")) return;
    sheet.note({left, row::limits - 2}, "Page Up, Page Down");
    sheet.note({left, row::limits + 28}, "and Home work too");
}

/// New targets are costly, so the quality changes only when its slider is let go.
void show_quality(const Sheet& sheet, Settings& settings, const Status& status) {
    constexpr float least = 50;  // Percent.
    constexpr float span = 150;
    constexpr float step = 5;
    const PixelBox box = sheet.box("scene_quality");
    const auto drag = sheet.ui.drag(box);
    const float percent =
        drag ? least + step * std::round(drag->share * span / step) : std::round(100 * settings.scene_quality);
    if (drag && drag->ended) settings.scene_quality = percent / 100;

    sheet.label(row::quality, "Scene quality");
    sheet.ui.slider(box, (percent - least) / span, ShortText("{:.0f} %", percent));
    const auto [width, height] = status.eye_size_at(percent / 100);
    sheet.remark(row::quality, ShortText("{} × {}", width, height));
}

void show_switches(const Sheet& sheet, Settings& settings, const Status& status) {
    sheet.label(row::drawing, "Drawing");
    sheet.toggle("wireframe", "Wireframe", settings.wireframe);
    if (status.can_adapt) sheet.toggle("adaptive_resolution", "Adaptive", settings.adaptive_resolution);
    if (status.can_foveate) sheet.toggle("foveated", "Foveated", settings.foveated);

    sheet.label(row::posture, "Posture");
    if (sheet.ui.button(sheet.box("standing"), "Standing", !settings.seated)) settings.seated = false;
    if (sheet.ui.button(sheet.box("seated"), "Seated", settings.seated)) settings.seated = true;

    sheet.label(row::menu, "This menu");
    if (sheet.ui.button(sheet.box("high_quality"), "High quality", settings.high_quality)) {
        settings.high_quality = !settings.high_quality;
        if (!settings.high_quality) settings.curved = settings.antialias = false;
    }
    const auto refinement = [&](std::string_view name, std::string_view text, bool& on) {
        if (!sheet.ui.button(sheet.box(name), text, on && settings.high_quality)) return;
        on = !(on && settings.high_quality);
        settings.high_quality = true;
    };
    refinement("curved", "Curved", settings.curved);
    refinement("antialias", "Antialias", settings.antialias);
}

/// In its switch's row: what the adaptive resolution has come to, or why it cannot work.
void show_adaptation(const Sheet& sheet, const Timing& timing) {
    if (timing.recent().empty()) return;
    sheet.note({left + 130, row::drawing + 18},
               timing.gpu.frames == 0 ? ShortText("no GPU times")
                                      : ShortText("now {:.0f} %", 100 * timing.recent().back().viewport_scale));
}

void show_timing(const Sheet& sheet, const Timing* timing) {
    const PixelBox box{{column, row::timing}, {right, row::timing + graph_height}};
    sheet.ui.text().write({left, row::timing}, "Frame time");
    add_box(sheet.ui.mesh(), box, theme::raised, MenuWidgets::rounding);
    if (timing == nullptr) {
        sheet.note(box.min + glm::vec2(24, graph_height / 2 - 16), "Not shown while the clock steps");
        return;
    }
    draw_timing_legend(sheet.ui.text(), timing->recent(), {left, box.max.y - 3 * fact_pitch - 4}, fact_pitch);
    draw_timing_graph(sheet.ui, timing->recent(), box);
}

/// One line, from `column` to `end`. What is too long loses its start, since the end of a path or a cause says most.
void write_value(const Sheet& sheet, float y, float end, std::string_view text) {
    constexpr std::string_view ellipsis = "…";
    text = text.substr(0, text.find('\n'));
    float x = column;
    if (x + MenuText::width(text, TextSize::note) > end) {
        sheet.ui.text().write({x, y}, ellipsis, TextSize::note);
        x += MenuText::width(ellipsis, TextSize::note);
    }
    sheet.ui.text().write({x, y}, MenuText::end_within(end - x, text, TextSize::note), TextSize::note);
}

void show_facts(const Sheet& sheet, const Status& status) {
    float y = row::facts;
    for (const auto& [name, value] : status.facts) {
        sheet.note({left, y}, name);
        write_value(sheet, y, right, value);
        y += fact_pitch;
    }
    if (status.save_failure.empty()) return;
    sheet.ui.text().write({column, row::buttons}, "The settings were not saved", TextSize::note, theme::danger);
    write_value(sheet, row::buttons + fact_pitch, find_item("close")->x - 16, status.save_failure);
}

}  // namespace

void show_display_page(const Sheet& sheet, Settings& settings, const Status& status) {
    show_scale(sheet, settings);
    sheet.rule(row::quality - 24);
    show_quality(sheet, settings, status);
    show_switches(sheet, settings, status);
    if (settings.adaptive_resolution && status.timing != nullptr && sheet.shows("adaptive_resolution"))
        show_adaptation(sheet, *status.timing);
    sheet.rule(row::timing - 24);
    show_timing(sheet, status.timing);
    sheet.rule(row::facts - 20);
    show_facts(sheet, status);
}

}  // namespace vergence::detail::menu_page
