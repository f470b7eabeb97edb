#pragma once

#include <memory>

#include "run_link/run_link.hpp"

/// The two ends of a window that is in another process. Neither ever waits for the other.
namespace vergence::detail {

/// The program's end.
std::unique_ptr<DesktopWindow> relayed_window(std::shared_ptr<RunLink> link);

/// The command's end.
class WindowRelay {
public:
    WindowRelay(std::shared_ptr<RunLink> link, std::unique_ptr<DesktopWindow> window)
        : link_(std::move(link)), window_(std::move(window)) {}

    /// Call it more often than frames come. It fails once the desktop is lost.
    Result<> update();
    bool close_requested() const { return window_->close_requested(); }

private:
    void send(const DesktopInput& input);
    void show_content();

    std::shared_ptr<RunLink> link_;
    std::unique_ptr<DesktopWindow> window_;
    RelayedInput sent_{};  ///< Less what happens only once.
    Pixels picture_;
};

}  // namespace vergence::detail
