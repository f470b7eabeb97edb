#pragma once

#include <memory>
#include <string>
#include <vector>

#include <vergence/desktop_keys.hpp>
#include <vergence/error.hpp>
#include <vergence/frame.hpp>
#include <vergence/mouse_event.hpp>
#include <vergence/simulator.hpp>

/// Ready-made desktop windows, in the target `vergence::window`. Make and update them on the main thread, since on
/// Linux they use GLFW. Each is drawn by a thread of its own: a slow or hidden desktop holds up no frame, and nor does
/// dragging the window. On X11 and on Windows they leave the events of a program's own windows to the program.
namespace vergence {

/// A key of the program's own, which the window lists and reports.
struct WindowKey {
    char letter;  ///< 'A' to 'Z', or a digit. The simulator's window leaves B, M, N, O, V, Y, 0 and 4 to 9 free.
    std::string does;
};

struct WindowOptions {
    std::string title = "Vergence";
    std::vector<WindowKey> keys{};
};

class Window {
public:
    /// Shows what the simulator composes, and works it by mouse and keyboard. The keys are listed on screen;
    /// for a session with no graphics they are all that is shown. Both hands connect, unless there is a script.
    [[nodiscard]] static Result<Window> for_simulator(std::shared_ptr<Simulator> simulator,
                                                      const WindowOptions& options = {});

    /// Shows what the program draws, for onlookers, at up to 30 pictures a second.
    [[nodiscard]] static Result<Window> for_mirror(MirrorEyes eyes, const WindowOptions& options = {});

    Window(Window&&) noexcept;
    Window& operator=(Window&&) noexcept;
    ~Window();

    /// Once a frame, when the drawing is queued and before `submit`. If you call it again after `submit`,
    /// that call polls the desktop in place of the next, so that no picture waits for it.
    /// If the X server is lost, this fails from then on and the session goes on.
    [[nodiscard]] Result<> update(const Frame& frame);

    bool close_requested() const;

    /// Whether one of `WindowOptions::keys` went down during the last `update`.
    bool pressed(char letter) const;

    /// As of the last `update`, for a `Panel` or the `SettingsMenu`.
    const DesktopKeys& keys() const;

    /// While this is set, keys only type: they work neither the simulator nor `pressed`. The mouse works as ever.
    void set_typing(bool typing);

    /// A mirror's mouse, for `Session::set_desktop_pointer`. In the simulator's window the mouse aims a hand instead,
    /// so there it has no ray.
    DesktopPointer pointer() const;

private:
    struct State;
    explicit Window(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace vergence
