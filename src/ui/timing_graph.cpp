#include "ui/timing_graph.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace vergence::detail {
namespace {

using Milliseconds = std::chrono::duration<float, std::milli>;

/// Blue and amber, which the commonest kinds of colour blindness keep apart.
struct Series {
    const char* name;
    PanelColor color;
    std::optional<Seconds> (*time_of)(const FrameTiming&);
};
constexpr std::array all_series{
    Series{"CPU", theme::accent, [](const FrameTiming& frame) { return std::optional(frame.cpu); }},
    Series{"GPU", {255, 196, 84}, [](const FrameTiming& frame) { return frame.gpu; }}};

constexpr PanelColor missed_bar{255, 96, 88};

// Pixels.
constexpr float padding = 12;
constexpr float axis_width = 136;  ///< For the labels on the right.
constexpr float mark_height = 14;  ///< Of the strip along the top that shows missed refreshes.
constexpr float legend_column = 110;

std::optional<Milliseconds> mean_of(std::span<const FrameTiming> frames, const Series& series) {
    Seconds sum{};
    float count = 0;
    for (const FrameTiming& frame : frames) {
        if (const auto time = series.time_of(frame)) {
            sum += *time;
            ++count;
        }
    }
    return count > 0 ? std::optional<Milliseconds>(sum / count) : std::nullopt;
}

/// Half as much again as the period, doubled until nine frames in ten fit. A rare spike runs into the top.
Seconds top_of(std::span<const FrameTiming> frames) {
    Seconds top = 1.5F * frames.back().period;
    for (const Series& series : all_series) {
        const auto is_above = [&](const FrameTiming& frame) { return series.time_of(frame) > top; };
        while (10 * std::ranges::count_if(frames, is_above) > std::ssize(frames)) top *= 2;
    }
    return top;
}

void write_time(MenuText& text, glm::vec2 corner, Milliseconds time, PanelColor color) {
    const int decimals = time.count() < 99.95F ? 1 : 0;
    text.write(corner, ShortText("{:.{}f} ms", time.count(), decimals), TextSize::note, color);
}

}  // namespace

void draw_timing_graph(MenuWidgets& ui, std::span<const FrameTiming> frames, PixelBox box) {
    if (frames.empty()) return;
    const auto [min, max] = box;
    const float left = min.x + padding;
    const float right = max.x - axis_width;
    const float ceiling = min.y + padding + mark_height + 6;
    const float floor = max.y - padding;
    const float pitch = (right - left) / (Timing::capacity - 1);
    const Seconds top = top_of(frames);
    const auto x_of = [&](const FrameTiming& frame) {
        return right - pitch * static_cast<float>(frames.back().index - frame.index);
    };
    const auto y_of = [&](Seconds time) { return floor + (ceiling - floor) * std::min(time / top, 1.0F); };

    const float half_line = static_cast<float>(TextSize::note) / 2;
    const float budget = y_of(frames.back().period);
    add_box(ui.mesh(), {{left, floor}, {right, floor + 2}}, theme::line);
    add_box(ui.mesh(), {{left, budget - 1}, {right, budget + 1}}, theme::quiet_text);
    write_time(ui.text(), {right + padding, budget - half_line}, frames.back().period, theme::text);
    if (budget - ceiling > 2 * half_line)
        write_time(ui.text(), {right + padding, ceiling - half_line}, top, theme::quiet_text);

    for (const FrameTiming& frame : frames) {
        if (frame.missed == 0) continue;
        add_box(ui.mesh(), {{x_of(frame) - 2, min.y + padding}, {x_of(frame) + 2, min.y + padding + mark_height}},
                missed_bar);
    }
    for (const Series& series : all_series) {
        std::optional<glm::vec2> last;
        for (const FrameTiming& frame : frames) {
            const auto time = series.time_of(frame);
            if (!time) continue;
            const glm::vec2 point{x_of(frame), y_of(*time)};
            if (last) add_line(ui.mesh(), *last, point, series.color, 3.0F);
            last = point;
        }
    }
}

void draw_timing_legend(MenuText& text, std::span<const FrameTiming> frames, glm::vec2 corner, float pitch) {
    for (const Series& series : all_series) {
        text.write(corner, series.name, TextSize::note, series.color);
        if (const auto mean = mean_of(frames, series)) {
            write_time(text, {corner.x + legend_column, corner.y}, *mean, theme::text);
        } else {
            text.write({corner.x + legend_column, corner.y}, "unknown", TextSize::note, theme::quiet_text);
        }
        corner.y += pitch;
    }
    std::uint64_t missed = 0;
    for (const FrameTiming& frame : frames) missed += frame.missed;
    text.write(corner, "Missed", TextSize::note, missed_bar);
    text.write({corner.x + legend_column, corner.y}, ShortText("{}", missed), TextSize::note);
}

}  // namespace vergence::detail
