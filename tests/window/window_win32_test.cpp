#include <vergence/window.hpp>

#include "session/program.hpp"

// Last, for the sake of its macros.
#include <windows.h>

namespace test {
namespace {

using namespace vergence;

/// A simulated session, and the simulator's window if the parameter says so, or else a mirror.
class Win32Window : public testing::TestWithParam<bool>, public Program {
public:
    Win32Window() : Program(simulated_room()) {
        session = must(Session::open({.graphics = device.graphics(), .simulator = simulator}));
        const WindowOptions options{.title = "Ours \xC3\xA9"};
        window = must(GetParam() ? Window::for_simulator(simulator, options)
                                 : Window::for_mirror(MirrorEyes::both, options));
        handle = FindWindowW(nullptr, L"Ours \u00E9");
        if (handle == nullptr) throw std::runtime_error("there is no window of that title");
    }

    void update_until(const std::function<bool()>& condition) {
        run_until([&](const Frame& frame) {
            must(window->update(frame));
            Sleep(1);
            return condition();
        });
    }

    /// In the middle of the left half.
    COLORREF shown_color() const {
        RECT inside{};
        GetClientRect(handle, &inside);
        HDC canvas = GetDC(handle);
        const COLORREF color = GetPixel(canvas, inside.right / 4, inside.bottom / 3);
        ReleaseDC(handle, canvas);
        return color;
    }

    void show_until_seen(glm::vec4 color, COLORREF seen) {
        picture = [color](const View&) { return std::vector<Painter::Patch>{{{}, color}}; };
        update_until([&] { return shown_color() == seen; });
    }

    bool is_held() const { return window->pointer().pressed || simulator->controls(Role::right_hand).trigger > 0; }

    bool is_in_modal_loop() const {
        GUITHREADINFO info{sizeof info};
        GetGUIThreadInfo(GetWindowThreadProcessId(handle, nullptr), &info);
        return (info.flags & (GUI_INMOVESIZE | GUI_INMENUMODE)) != 0;
    }

    std::shared_ptr<Simulator> simulator = must(Simulator::create({.eye_size = Extent{64, 64}, .hidden_area = false}));
    std::optional<Window> window;
    HWND handle = nullptr;
};

INSTANTIATE_TEST_SUITE_P(Both, Win32Window, testing::Bool(),
                         [](const auto& kind) { return kind.param ? "Simulator" : "Mirror"; });

TEST_P(Win32Window, ReportsKeysTextTheMouseAndClosingAndTakesNoneOfTheProgramsMessages) {
    PostThreadMessageW(GetCurrentThreadId(), WM_APP, 0, 0);
    constexpr LPARAM v_key = 0x2F0001;
    SendMessageW(handle, WM_KEYDOWN, 'V', v_key);
    for (const wchar_t unit : std::wstring_view(L"v\r\u00E9\U0001F600")) SendMessageW(handle, WM_CHAR, unit, v_key);
    SendMessageW(handle, WM_KEYDOWN, VK_PRIOR, 0x1490001);
    SendMessageW(handle, WM_LBUTTONDOWN, MK_LBUTTON, 0);
    must(window->update(next()));
    EXPECT_TRUE(window->pressed('V') && window->keys().page_up && is_held());
    EXPECT_EQ(window->keys().text, "v\xC3\xA9\xF0\x9F\x98\x80");
    EXPECT_FALSE(window->close_requested());

    SendMessageW(handle, WM_KILLFOCUS, 0, 0);
    SendMessageW(handle, WM_CLOSE, 0, 0);
    must(window->update(next()));
    EXPECT_FALSE(window->pressed('V') || window->keys().page_up || is_held());
    EXPECT_TRUE(window->close_requested());
    MSG own;
    EXPECT_TRUE(PeekMessageW(&own, nullptr, WM_APP, WM_APP, PM_REMOVE));
}

TEST_P(Win32Window, FramesAndPicturesGoOnWhileItIsDraggedOrResizedOrHasItsMenuOpen) {
    const auto begin = [&](UINT message, WPARAM word, LPARAM data = 0) {
        PostMessageW(handle, message, word, data);
        update_until([&] { return is_in_modal_loop(); });
    };
    const auto shows_new_frames_until_escape = [&] {
        show_until_seen({1, 0, 0, 1}, RGB(255, 0, 0));
        show_until_seen({0, 0, 1, 1}, RGB(0, 0, 255));
        EXPECT_TRUE(is_in_modal_loop());
        update_until([&] { return PostMessageW(handle, WM_KEYDOWN, VK_ESCAPE, 0), !is_in_modal_loop(); });
    };
    begin(WM_SYSCOMMAND, SC_KEYMENU, ' ');
    shows_new_frames_until_escape();

    // A drag ends at once unless the button is really held.
    POINT inside{50, 50};
    ClientToScreen(handle, &inside);
    SetCursorPos(inside.x, inside.y);
    mouse_event(MOUSEEVENTF_LEFTDOWN, 0, 0, 0, 0);
    update_until([&] { return is_held(); });
    SendMessageW(handle, WM_CANCELMODE, 0, 0);
    for (const WPARAM part : {HTCAPTION, HTBOTTOMRIGHT}) {
        begin(WM_NCLBUTTONDOWN, part);
        shows_new_frames_until_escape();
    }

    GetParam() ? begin(WM_NCLBUTTONDOWN, HTCAPTION) : begin(WM_SYSCOMMAND, SC_KEYMENU, ' ');
    window.reset();
    EXPECT_FALSE(IsWindow(handle));
    mouse_event(MOUSEEVENTF_LEFTUP, 0, 0, 0, 0);
}

}  // namespace
}  // namespace test
