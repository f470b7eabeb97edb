#include "window_content/simulator_window.hpp"

#include <algorithm>

namespace vergence::detail {
namespace {

using namespace std::chrono_literals;

/// After a stall the simulated user takes a step, not a leap.
constexpr Seconds longest_step = 250ms;

constexpr Duration legend_period = 33ms;

/// The largest side-by-side picture of these eyes that fits.
Extent fitted(Extent eye, Extent room) {
    const double scale = std::min(room.width / (2.0 * eye.width), room.height / static_cast<double>(eye.height));
    return {2 * static_cast<std::uint32_t>(eye.width * scale), static_cast<std::uint32_t>(eye.height * scale)};
}

}  // namespace

Result<> SimulatorWindow::take_input(const Frame& frame, const DesktopInput& input, const WindowScreen& screen) {
    const Time now = std::chrono::steady_clock::now();
    const Seconds elapsed = std::min<Seconds>(now - std::exchange(last_input_, now), longest_step);
    std::optional<Ray> sight;
    if (const auto spot = screen.spot_under(input.cursor, true))
        sight = sight_through(controls_.simulator().headset().eyes[spot->half], spot->uv);
    return controls_.update(frame, input, sight, elapsed);
}

std::vector<KeyGroup> SimulatorWindow::legend_of(const Frame& frame, std::vector<KeyHint> program_keys) const {
    std::vector<KeyGroup> groups = controls_.hints(frame);
    if (frame.graphics()) program_keys.push_back({"H", "hide keys"});
    if (!program_keys.empty()) groups.push_back({"Program", std::move(program_keys)});
    return groups;
}

/// For a session with no graphics. The window shrinks to fit, once.
void SimulatorWindow::show_legend_alone(const Frame& frame, WindowScreen& screen) {
    const Time now = std::chrono::steady_clock::now();
    if (now < next_legend_) return;
    const bool is_first = std::exchange(next_legend_, now + legend_period) == Time{};
    screen.set_legend(legend_of(frame, screen.program_keys()));
    if (is_first) screen.desktop().set_height(screen.legend_height());
    screen.show_no_picture();
}

Result<> SimulatorWindow::show(const Frame& frame, WindowScreen& screen, bool with_keys) {
    if (!frame.graphics()) {
        show_legend_alone(frame, screen);
        return {};
    }
    if (!screen.is_free(frame.graphics())) return {};

    screen.set_legend(with_keys ? legend_of(frame, screen.program_keys()) : std::vector<KeyGroup>{});
    Simulator& simulator = controls_.simulator();
    const Extent fit = fitted(simulator.headset().eye_size, screen.room());
    if (fit.width == 0 || fit.height == 0) {
        screen.show_no_picture();
        return {};
    }
    return screen.image(fit, 1.0F)
        .and_then([&](const Texture& image) { return simulator.mirror(image); })
        .and_then([&] { return screen.send_for(); });
}

}  // namespace vergence::detail
