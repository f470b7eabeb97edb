#include "ui/timing_graph.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "ui/theme.hpp"

namespace vergence::detail {
namespace {

using theme::Font;
using Milliseconds = std::chrono::duration<float, std::milli>;

/// Blue and amber, which the commonest kinds of colour blindness keep apart.
struct Series {
    const char* name;
    ImU32 color;
    std::optional<Seconds> (*time_of)(const FrameTiming&);
};
constexpr std::array all_series{
    Series{"CPU", theme::accent, [](const FrameTiming& frame) { return std::optional(frame.cpu); }},
    Series{"GPU", IM_COL32(255, 196, 84, 255), [](const FrameTiming& frame) { return frame.gpu; }}};

constexpr ImU32 missed_bar = IM_COL32(255, 96, 88, 255);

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

void write_time(ImVec2 corner, Milliseconds time, ImU32 color) {
    const int decimals = time.count() < 99.95F ? 1 : 0;
    theme::write(corner, theme::ShortText("{:.{}f} ms", time.count(), decimals), Font::small, color);
}

}  // namespace

void draw_timing_graph(std::span<const FrameTiming> frames, ImVec2 min, ImVec2 max) {
    if (frames.empty()) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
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

    const float half_line = theme::font(Font::small)->FontSize / 2;
    const float budget = y_of(frames.back().period);
    list.AddRectFilled({left, floor}, {right, floor + 2}, theme::line);
    list.AddRectFilled({left, budget - 1}, {right, budget + 1}, theme::quiet_text);
    write_time({right + padding, budget - half_line}, frames.back().period, theme::text);
    if (budget - ceiling > 2 * half_line) write_time({right + padding, ceiling - half_line}, top, theme::quiet_text);

    for (const FrameTiming& frame : frames) {
        if (frame.missed == 0) continue;
        list.AddRectFilled({x_of(frame) - 2, min.y + padding}, {x_of(frame) + 2, min.y + padding + mark_height},
                           missed_bar);
    }
    // Segment by segment, since ImGui's joins thin out at a spike.
    for (const Series& series : all_series) {
        std::optional<ImVec2> last;
        for (const FrameTiming& frame : frames) {
            const auto time = series.time_of(frame);
            if (!time) continue;
            const ImVec2 point{x_of(frame), y_of(*time)};
            if (last) list.AddLine(*last, point, series.color, 3.0F);
            last = point;
        }
    }
}

void draw_timing_legend(std::span<const FrameTiming> frames, ImVec2 corner, float pitch) {
    for (const Series& series : all_series) {
        theme::write(corner, series.name, Font::small, series.color);
        if (const auto mean = mean_of(frames, series)) {
            write_time({corner.x + legend_column, corner.y}, *mean, theme::text);
        } else {
            theme::write({corner.x + legend_column, corner.y}, "unknown", Font::small, theme::quiet_text);
        }
        corner.y += pitch;
    }
    std::uint64_t missed = 0;
    for (const FrameTiming& frame : frames) missed += frame.missed;
    theme::write(corner, "Missed", Font::small, missed_bar);
    theme::write({corner.x + legend_column, corner.y}, theme::ShortText("{}", missed), Font::small);
}

}  // namespace vergence::detail
