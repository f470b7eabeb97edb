#pragma once

#include "window_content/window_screen.hpp"

namespace vergence::detail {

/// Shows what the program draws, and makes the mouse a pointer for overlays.
class MirrorWindow final : public WindowRole {
public:
    explicit MirrorWindow(MirrorEyes eyes) : eyes_(eyes) {}

    Result<> take_input(const Frame& frame, const DesktopInput& input, const WindowScreen& screen) override;
    Result<> show(const Frame& frame, WindowScreen& screen, bool with_keys) override;
    DesktopPointer pointer() const override { return pointer_; }

private:
    MirrorEyes eyes_;
    DesktopPointer pointer_;
    Time next_picture_;
};

}  // namespace vergence::detail
