#include "ui/menu_page.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "ui/timing_graph.hpp"

namespace vergence::detail::menu_page {
namespace {

// Pixels.
constexpr float left = 48;
constexpr float right = size.width - left;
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

PixelBox box_of(std::string_view name) {
    const Item& item = *find_item(name);
    return {{item.x, item.y}, {item.x + item.width, item.y + item_height}};
}

void label(MenuWidgets& ui, float y, std::string_view text) {
    ui.text().write({left, y + MenuWidgets::padding.y}, text);
}

void note(MenuWidgets& ui, glm::vec2 corner, std::string_view text) {
    ui.text().write(corner, text, TextSize::note, theme::quiet_text);
}

/// In the last column of a row of controls.
void remark(MenuWidgets& ui, float y, std::string_view text) {
    ui.text().write({900, y + MenuWidgets::padding.y}, text, TextSize::body, theme::quiet_text);
}

void rule(MenuWidgets& ui, float y) { add_box(ui.mesh(), {{left, y - 1}, {right, y + 1}}, theme::line); }

void toggle(MenuWidgets& ui, std::string_view name, std::string_view text, bool& on) {
    if (ui.button(box_of(name), text, on)) on = !on;
}

/// Only if all of the text is one number.
std::optional<float> number_in(std::string_view text) {
    float number = 0.0F;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// A field between two buttons. What is typed counts only at Enter, and only within the range.
void stepper(MenuWidgets& ui, std::string_view name, std::string_view title, float& value, float min, float max) {
    const PixelBox less = box_of(ShortText("{}-", name));
    note(ui, less.min - glm::vec2(0, 40), title);
    if (ui.button(less, "−")) {
        const auto next = std::ranges::lower_bound(steps, value);
        value = next != steps.begin() ? std::max(next[-1], min) : min;
    }
    if (ui.button(box_of(ShortText("{}+", name)), "+")) {
        const auto next = std::ranges::upper_bound(steps, value);
        value = next != steps.end() ? std::min(*next, max) : max;
    }
    if (const auto text = ui.field(box_of(name), ShortText("{:.3g}", value))) {
        if (const auto typed = number_in(*text); typed && *typed >= min && *typed <= max) value = *typed;
    }
}

void show_scale(MenuWidgets& ui, Settings& settings) {
    stepper(ui, "min_scale", "Smallest", settings.min_scale, Settings::least, settings.max_scale);
    stepper(ui, "max_scale", "Largest", settings.max_scale, settings.min_scale, Settings::most);
    stepper(ui, "scale_rate", "Rate, a second", settings.scale_rate, Settings::least, Settings::most);

    // The slider is logarithmic, and goes by hundredths.
    const PixelBox box = box_of("world_scale");
    const float span = std::log(settings.max_scale / settings.min_scale);
    float& scale = settings.world_scale;
    if (const auto drag = ui.drag(box))
        scale = std::round(100 * settings.min_scale * std::exp(span * drag->share)) / 100;
    if (ui.button(box_of("reset_scale"), "Reset")) scale = 1.0F;
    scale = std::clamp(scale, settings.min_scale, settings.max_scale);
    ui.slider(box, span > 0 ? std::log(scale / settings.min_scale) / span : 0.0F, ShortText("{:.2f}", scale));

    label(ui, row::scale, "World scale");
    note(ui, {left, row::limits - 2}, "Page Up, Page Down");
    note(ui, {left, row::limits + 28}, "and Home work too");
}

/// New targets are costly, so the quality changes only when its slider is let go.
void show_quality(MenuWidgets& ui, Settings& settings, const Status& status) {
    constexpr float least = 50;  // Percent.
    constexpr float span = 150;
    constexpr float step = 5;
    const PixelBox box = box_of("scene_quality");
    const auto drag = ui.drag(box);
    const float percent =
        drag ? least + step * std::round(drag->share * span / step) : std::round(100 * settings.scene_quality);
    if (drag && drag->ended) settings.scene_quality = percent / 100;

    label(ui, row::quality, "Scene quality");
    ui.slider(box, (percent - least) / span, ShortText("{:.0f} %", percent));
    const auto [width, height] = status.eye_size_at(percent / 100);
    remark(ui, row::quality, ShortText("{} × {}", width, height));
}

void show_switches(MenuWidgets& ui, Settings& settings, bool can_adapt) {
    label(ui, row::drawing, "Drawing");
    toggle(ui, "wireframe", "Wireframe", settings.wireframe);
    if (can_adapt) toggle(ui, "adaptive_resolution", "Adaptive", settings.adaptive_resolution);

    label(ui, row::posture, "Posture");
    if (ui.button(box_of("standing"), "Standing", !settings.seated)) settings.seated = false;
    if (ui.button(box_of("seated"), "Seated", settings.seated)) settings.seated = true;

    label(ui, row::menu, "This menu");
    if (ui.button(box_of("high_quality"), "High quality", settings.high_quality)) {
        settings.high_quality = !settings.high_quality;
        if (!settings.high_quality) settings.curved = settings.antialias = false;
    }
    const auto refinement = [&](std::string_view name, std::string_view text, bool& on) {
        if (!ui.button(box_of(name), text, on && settings.high_quality)) return;
        on = !(on && settings.high_quality);
        settings.high_quality = true;
    };
    refinement("curved", "Curved", settings.curved);
    refinement("antialias", "Antialias", settings.antialias);
}

/// Beside its switch: what the adaptive resolution has come to, or why it cannot work.
void show_adaptation(MenuWidgets& ui, const Timing& timing) {
    if (timing.recent().empty()) return;
    remark(ui, row::drawing,
           timing.gpu.frames == 0 ? ShortText("no GPU times")
                                  : ShortText("now {:.0f} %", 100 * timing.recent().back().viewport_scale));
}

void show_timing(MenuWidgets& ui, const Timing* timing) {
    const PixelBox box{{column, row::timing}, {right, row::timing + graph_height}};
    ui.text().write({left, row::timing}, "Frame time");
    add_box(ui.mesh(), box, theme::raised, MenuWidgets::rounding);
    if (timing == nullptr) {
        note(ui, box.min + glm::vec2(24, graph_height / 2 - 16), "Not shown while the clock steps");
        return;
    }
    draw_timing_legend(ui.text(), timing->recent(), {left, box.max.y - 3 * fact_pitch - 4}, fact_pitch);
    draw_timing_graph(ui, timing->recent(), box);
}

/// One line, from `column` to `end`. What is too long loses its start, since the end of a path or a cause says most.
void write_value(MenuWidgets& ui, float y, float end, std::string_view text) {
    constexpr std::string_view ellipsis = "…";
    text = text.substr(0, text.find('\n'));
    float x = column;
    if (x + MenuText::width(text, TextSize::note) > end) {
        ui.text().write({x, y}, ellipsis, TextSize::note);
        x += MenuText::width(ellipsis, TextSize::note);
    }
    ui.text().write({x, y}, MenuText::end_within(end - x, text, TextSize::note), TextSize::note);
}

void show_facts(MenuWidgets& ui, const Status& status) {
    float y = row::facts;
    for (const auto& [name, value] : status.facts) {
        note(ui, {left, y}, name);
        write_value(ui, y, right, value);
        y += fact_pitch;
    }
    if (status.save_failure.empty()) return;
    ui.text().write({column, row::buttons}, "The settings were not saved", TextSize::note, theme::danger);
    write_value(ui, row::buttons + fact_pitch, box_of("close").min.x - 16, status.save_failure);
}

void show_background(MenuWidgets& ui) {
    constexpr float radius = 32;
    const PixelBox whole{{0, 0}, {size.width, size.height}};
    add_box(ui.mesh(), whole, theme::background, radius);
    add_border(ui.mesh(), whole, theme::line, radius, 2);
}

}  // namespace

std::optional<glm::vec2> pixel_of(std::string_view item, float along) {
    const Item* found = find_item(item);
    if (found == nullptr) return std::nullopt;
    return glm::vec2(found->x + along * found->width, found->y + item_height / 2);
}

Request show(MenuWidgets& ui, Settings& settings, const Status& status) {
    if (!status.has_background) show_background(ui);
    ui.text().write({left, row::title}, "Settings", TextSize::heading, theme::accent);
    show_scale(ui, settings);
    rule(ui, row::quality - 24);
    show_quality(ui, settings, status);
    show_switches(ui, settings, status.can_adapt);
    if (settings.adaptive_resolution && status.timing != nullptr) show_adaptation(ui, *status.timing);
    rule(ui, row::timing - 24);
    show_timing(ui, status.timing);
    rule(ui, row::facts - 20);
    show_facts(ui, status);

    Request request = Request::none;
    if (ui.button(box_of("centre_view"), "Centre view")) request = Request::centre_view;
    if (ui.button(box_of("close"), "Close")) request = Request::close;
    if (ui.button(box_of("exit"), "Exit", false, theme::danger)) request = Request::exit;
    return request;
}

}  // namespace vergence::detail::menu_page
