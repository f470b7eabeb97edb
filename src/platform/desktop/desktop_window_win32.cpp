#include <array>
#include <atomic>
#include <future>
#include <thread>
#include <utility>

#include <windows.h>
#include <windowsx.h>

#include "platform/desktop/keys_win32.hpp"
#include "platform/desktop_window.hpp"
#include "platform/win32.hpp"

namespace vergence::detail {
namespace {

constexpr DWORD style = WS_OVERLAPPEDWINDOW;
constexpr UINT destroy_message = WM_APP;
constexpr UINT height_message = WM_APP + 1;

/// The size of a window whose inside is `inside`.
POINT with_frame(glm::ivec2 inside) {
    RECT box{0, 0, inside.x, inside.y};
    AdjustWindowRect(&box, style, FALSE);
    return {box.right - box.left, box.bottom - box.top};
}

/// Draws `pixels`, and keeps later drawing off them.
void put(HDC canvas, const Pixels& pixels, glm::ivec2 corner, glm::ivec2 covered) {
    if (pixels.rgba.empty()) return;
    const glm::ivec2 size(pixels.size.width, pixels.size.height);
    const struct {
        BITMAPINFOHEADER header;
        std::array<DWORD, 3> masks;
    } top_down_rgba{{sizeof(BITMAPINFOHEADER), size.x, -size.y, 1, 32, BI_BITFIELDS}, {0xFF, 0xFF00, 0xFF0000}};
    StretchDIBits(canvas, corner.x, corner.y, covered.x, covered.y, 0, 0, size.x, size.y, pixels.rgba.data(),
                  reinterpret_cast<const BITMAPINFO*>(&top_down_rgba), DIB_RGB_COLORS, SRCCOPY);
    ExcludeClipRect(canvas, corner.x, corner.y, corner.x + covered.x, corner.y + covered.y);
}

/// While a window is dragged or its menu is open, Windows keeps the thread that made it in a loop of its own. So this
/// one is made, pumped and painted by its own thread, which the program's only ever posts to. GLFW allows no such
/// thing.
class Win32Window final : public DesktopWindow {
public:
    explicit Win32Window(Extent size) : DesktopWindow(size) {}

    ~Win32Window() override {
        if (window_ != nullptr) PostMessageW(window_, destroy_message, 0, 0);
        if (thread_.joinable()) thread_.join();
    }

    Result<> start(const std::string& title) {
        std::promise<Result<>> creating;
        std::future<Result<>> created = creating.get_future();
        thread_ = std::thread([this, &title, creating = std::move(creating)]() mutable {
            creating.set_value(create(title));
            pump();
        });
        return created.get();
    }

    bool close_requested() const override { return close_requested_; }
    void set_height(std::uint32_t pixels) override { PostMessageW(window_, height_message, pixels, 0); }

private:
    void request_drawing() override { InvalidateRect(window_, nullptr, FALSE); }

    Result<> create(const std::string& title);
    void pump() const;
    static LRESULT CALLBACK receive(HWND window, UINT message, WPARAM word, LPARAM data);

    // Each says whether the message needs nothing more.
    bool handle_window(UINT message, WPARAM word, LPARAM data);
    bool handle_keyboard(UINT message, WPARAM word, LPARAM data);
    bool handle_mouse(UINT message, WPARAM word, LPARAM data);

    void note_button(int button, KeyAction action, WPARAM held);
    void note_utf16(char32_t unit);
    void paste();
    void paint();

    HWND window_ = nullptr;
    std::atomic<bool> close_requested_ = false;
    std::thread thread_;

    // Only the window's thread uses these.
    Content shown_;
    char32_t high_surrogate_ = 0;
};

Result<> Win32Window::create(const std::string& title) {
    // The class belongs to the executable or DLL that has this code, since a process may have several.
    static constexpr const wchar_t* name = L"Vergence";
    WNDCLASSW kind{.style = CS_HREDRAW | CS_VREDRAW, .lpfnWndProc = receive, .lpszClassName = name};
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, name, &kind.hInstance);
    kind.hCursor = LoadCursor(nullptr, IDC_ARROW);
    RegisterClassW(&kind);  // It fails for every window but the first.

    const std::wstring wide_title = win32::widen(title);
    const POINT outside = with_frame({size().width, size().height});
    window_ = CreateWindowExW(0, name, wide_title.c_str(), style, CW_USEDEFAULT, CW_USEDEFAULT, outside.x, outside.y,
                              nullptr, nullptr, kind.hInstance, nullptr);
    if (window_ == nullptr)
        return fail(ErrorCode::graphics_failed, "cannot open a window: " + win32::last_error().message());
    SetWindowLongPtrW(window_, GWLP_USERDATA, reinterpret_cast<LONG_PTR>(this));
    ShowWindow(window_, SW_SHOW);
    return {};
}

// A loop of the system's may have taken the WM_QUIT that was to end this one.
void Win32Window::pump() const {
    for (MSG message; IsWindow(window_) != FALSE && GetMessageW(&message, nullptr, 0, 0) > 0;) {
        TranslateMessage(&message);
        DispatchMessageW(&message);
    }
}

LRESULT CALLBACK Win32Window::receive(HWND window, UINT message, WPARAM word, LPARAM data) {
    auto* const self = reinterpret_cast<Win32Window*>(GetWindowLongPtrW(window, GWLP_USERDATA));
    const bool is_handled =
        self != nullptr && (self->handle_window(message, word, data) || self->handle_keyboard(message, word, data) ||
                            self->handle_mouse(message, word, data));
    return is_handled ? 0 : DefWindowProcW(window, message, word, data);
}

bool Win32Window::handle_window(UINT message, WPARAM word, LPARAM data) {
    switch (message) {
    case WM_PAINT: paint(); return true;
    case WM_SIZE: note_size({LOWORD(data), HIWORD(data)}); return true;
    case WM_GETMINMAXINFO: reinterpret_cast<MINMAXINFO*>(data)->ptMinTrackSize = with_frame(least_size); return true;
    case WM_CLOSE: close_requested_ = true; return true;
    case WM_DESTROY: PostQuitMessage(0); return true;
    case destroy_message:
        EndMenu();
        DestroyWindow(window_);
        return true;
    case height_message: {
        RECT inside{};
        GetClientRect(window_, &inside);
        const POINT outside = with_frame({inside.right, word});
        SetWindowPos(window_, nullptr, 0, 0, outside.x, outside.y, SWP_NOMOVE | SWP_NOZORDER | SWP_NOACTIVATE);
        return true;
    }
    default: return false;
    }
}

bool Win32Window::handle_keyboard(UINT message, WPARAM word, LPARAM data) {
    const auto code = [data] { return key_of_scan_code(HIWORD(data) & (KF_EXTENDED | 0xFFU)); };
    switch (message) {
    case WM_KEYDOWN:
    case WM_SYSKEYDOWN:
        note_key(code(), (HIWORD(data) & KF_REPEAT) != 0 ? KeyAction::repeat : KeyAction::press);
        return false;  // Alt+F4 is the system's.
    case WM_KEYUP:
    case WM_SYSKEYUP: note_key(code(), KeyAction::release); return false;
    case WM_CHAR: note_utf16(static_cast<char32_t>(word)); return true;
    case WM_SYSCOMMAND: return (word & 0xFFF0U) == SC_KEYMENU && data != ' ';  // Alt alone would take the keyboard.
    case WM_KILLFOCUS:
    case WM_ENTERSIZEMOVE:
    case WM_ENTERMENULOOP: note_all_released(); return true;  // The releases will go elsewhere.
    default: return false;
    }
}

bool Win32Window::handle_mouse(UINT message, WPARAM word, LPARAM data) {
    switch (message) {
    case WM_LBUTTONDOWN: note_button(key::left_button, KeyAction::press, word); return true;
    case WM_RBUTTONDOWN: note_button(key::right_button, KeyAction::press, word); return true;
    case WM_MBUTTONDOWN: note_button(key::middle_button, KeyAction::press, word); return true;
    case WM_LBUTTONUP: note_button(key::left_button, KeyAction::release, word); return true;
    case WM_RBUTTONUP: note_button(key::right_button, KeyAction::release, word); return true;
    case WM_MBUTTONUP: note_button(key::middle_button, KeyAction::release, word); return true;
    case WM_MOUSEWHEEL: note_wheel(static_cast<float>(GET_WHEEL_DELTA_WPARAM(word)) / WHEEL_DELTA); return true;
    case WM_MOUSELEAVE: note_hover(false); return true;
    case WM_MOUSEMOVE: {
        TRACKMOUSEEVENT leaving{sizeof(TRACKMOUSEEVENT), TME_LEAVE, window_};
        TrackMouseEvent(&leaving);
        note_hover(true);
        note_cursor({GET_X_LPARAM(data), GET_Y_LPARAM(data)});
        return true;
    }
    default: return false;
    }
}

/// While a button is held, the mouse is followed outside the window too.
void Win32Window::note_button(int button, KeyAction action, WPARAM held) {
    note_key(button, action);
    if (action == KeyAction::press) {
        SetCapture(window_);
    } else if ((held & (MK_LBUTTON | MK_RBUTTON | MK_MBUTTON)) == 0) {
        ReleaseCapture();
    }
}

void Win32Window::note_utf16(char32_t unit) {
    constexpr char32_t control_v = 0x16;
    if (unit == control_v) paste();
    const bool is_control = unit < 0x20 || (unit >= 0x7F && unit < 0xA0);
    const char32_t high = std::exchange(high_surrogate_, IS_HIGH_SURROGATE(unit) ? unit : 0);
    if (is_control || high_surrogate_ != 0) return;
    if (!IS_LOW_SURROGATE(unit)) return note_character(unit);
    if (high != 0) note_character(0x10000 + ((high & 0x3FFU) << 10U) + (unit & 0x3FFU));
}

void Win32Window::paste() {
    if (OpenClipboard(window_) == FALSE) return;
    HANDLE data = GetClipboardData(CF_UNICODETEXT);
    if (const auto* const text = static_cast<const wchar_t*>(GlobalLock(data))) {
        note_pasted(win32::narrow(text));
        GlobalUnlock(data);
    }
    CloseClipboard();
}

// No pixel is drawn twice, so nothing flickers.
void Win32Window::paint() {
    PAINTSTRUCT painting;
    HDC canvas = BeginPaint(window_, &painting);
    take_content(shown_);
    SetStretchBltMode(canvas, COLORONCOLOR);
    if (shown_.legend) put(canvas, *shown_.legend, shown_.legend_place().corner, shown_.legend_place().size);
    put(canvas, shown_.picture, shown_.picture_place().corner, shown_.picture_place().size);
    FillRect(canvas, &painting.rcPaint, static_cast<HBRUSH>(GetStockObject(BLACK_BRUSH)));
    EndPaint(window_, &painting);
}

}  // namespace

Result<std::unique_ptr<DesktopWindow>> DesktopWindow::open(const std::string& title, Extent size) {
    auto window = std::make_unique<Win32Window>(size);
    if (const Result<> started = window->start(title); !started) return fail(started.error());
    return window;
}

}  // namespace vergence::detail
