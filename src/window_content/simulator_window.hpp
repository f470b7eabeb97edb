#pragma once

#include <utility>

#include "window_content/simulator_controls.hpp"
#include "window_content/window_screen.hpp"

namespace vergence::detail {

/// Shows what the simulator composes, and works its user by mouse and keyboard.
class SimulatorWindow final : public WindowRole {
public:
    static constexpr Extent size{1280, 800};  ///< At first.

    explicit SimulatorWindow(SimulatorControls controls) : controls_(std::move(controls)) {}

    Result<> take_input(const Frame& frame, const DesktopInput& input, const WindowScreen& screen) override;
    Result<> show(const Frame& frame, WindowScreen& screen, bool with_keys) override;

private:
    std::vector<KeyGroup> legend_of(const Frame& frame, std::vector<KeyHint> program_keys) const;
    void show_legend_alone(const Frame& frame, WindowScreen& screen);

    SimulatorControls controls_;
    Time last_input_ = std::chrono::steady_clock::now();
    Time next_legend_;
};

}  // namespace vergence::detail
