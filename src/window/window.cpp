#include <utility>

#include <vergence/window.hpp>

#include "base/try.hpp"
#include "window/mirror_window.hpp"
#include "window_content/simulator_window.hpp"

namespace vergence {

using namespace detail;

namespace {

constexpr Extent mirror_size{960, 600};

constexpr DesktopInput::Keys mouse_buttons{(1U << (key::last_button + 1)) - 1};

/// The keys that print are numbered as in ASCII, letters by their capitals.
std::optional<std::size_t> key_of(char letter) {
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 'A';
    return letter >= ' ' && letter <= '`' ? std::optional<std::size_t>(letter) : std::nullopt;
}

Result<WindowScreen> open_screen(const WindowOptions& options, Extent size) {
    for (const WindowKey& key : options.keys) {
        if (!key_of(key.letter))
            return fail(ErrorCode::invalid_argument, "a window's key must be 'A' to 'Z' or a digit");
    }
    return DesktopWindow::open(options.title, size).map([&](std::unique_ptr<DesktopWindow> desktop) {
        return WindowScreen(std::move(desktop), options.keys);
    });
}

}  // namespace

struct Window::State {
    WindowScreen screen;
    std::unique_ptr<WindowRole> role;
    DesktopInput input{};
    bool typing = false;
    bool shows_keys = true;
    std::optional<std::uint64_t> last_frame{};
    bool has_polled_ahead = false;  ///< In a second `update` of the frame before.

    Result<> poll(const Frame& frame);
};

Result<> Window::State::poll(const Frame& frame) {
    // Input goes on when the desktop is lost, so that what was held is let go.
    const Result<> polled = screen.desktop().poll(input);
    if (typing) {
        input.down &= mouse_buttons;
        input.went_down &= mouse_buttons;
    }
    VERGENCE_TRY(role->take_input(frame, input, screen));
    VERGENCE_TRY(polled);
    if (input.went_down['H']) shows_keys = !shows_keys;
    return screen.collect(frame.graphics());
}

Result<Window> Window::for_simulator(std::shared_ptr<Simulator> simulator, const WindowOptions& options) {
    if (!simulator) return fail(ErrorCode::invalid_argument, "the window needs a simulator");
    auto screen = open_screen(options, SimulatorWindow::size);
    if (!screen) return fail(screen.error());
    return SimulatorControls::create(std::move(simulator)).map([&](SimulatorControls&& controls) {
        return Window(
            std::make_unique<State>(State{std::move(*screen), std::make_unique<SimulatorWindow>(std::move(controls))}));
    });
}

Result<Window> Window::for_mirror(MirrorEyes eyes, const WindowOptions& options) {
    return open_screen(options, mirror_size).map([&](WindowScreen&& screen) {
        return Window(std::make_unique<State>(State{std::move(screen), std::make_unique<MirrorWindow>(eyes)}));
    });
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

Result<> Window::update(const Frame& frame) {
    if (!state_) return fail(ErrorCode::call_order, "this window was moved from");

    // A second call for a frame comes after `submit`. It polls in place of the next frame's first.
    const bool is_second = std::exchange(state_->last_frame, frame.index()) == frame.index();
    const bool has_polled = std::exchange(state_->has_polled_ahead, is_second);
    if (is_second) return state_->poll(frame);
    if (!has_polled) VERGENCE_TRY(state_->poll(frame));
    return state_->role->show(frame, state_->screen, state_->shows_keys);
}

bool Window::close_requested() const { return state_ && state_->screen.desktop().close_requested(); }

bool Window::pressed(char letter) const {
    const auto key = key_of(letter);
    return state_ && key && state_->input.went_down[*key];
}

const DesktopKeys& Window::keys() const {
    static const DesktopKeys none;
    return state_ ? state_->input.panel_keys : none;
}

void Window::set_typing(bool typing) {
    if (state_) state_->typing = typing;
}

DesktopPointer Window::pointer() const { return state_ ? state_->role->pointer() : DesktopPointer{}; }

}  // namespace vergence
