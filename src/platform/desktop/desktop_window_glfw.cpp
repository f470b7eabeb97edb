#include <condition_variable>
#include <cstdlib>
#include <thread>
#include <utility>

#include <GLFW/glfw3.h>
#include <glm/common.hpp>

#include "platform/desktop/display_connection.hpp"
#include "platform/desktop_window.hpp"
#include "platform/opengl_context.hpp"

namespace vergence::detail {
namespace {

Error no_window() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return {ErrorCode::graphics_failed,
            std::string("cannot open a window: ") + (cause != nullptr ? cause : "no display")};
}

Error desktop_lost() { return {ErrorCode::graphics_failed, "the connection to the X server was lost"}; }

/// `corner` is from the window's top left.
void put(const Pixels& pixels, glm::ivec2 corner, float zoom = 1.0F) {
    if (pixels.rgba.empty()) return;
    glRasterPos2f(-1.0F, 1.0F);
    glBitmap(0, 0, 0.0F, 0.0F, static_cast<float>(corner.x), static_cast<float>(-corner.y), nullptr);
    glPixelZoom(zoom, -zoom);
    glDrawPixels(static_cast<GLsizei>(pixels.size.width), static_cast<GLsizei>(pixels.size.height), GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels.rgba.data());
}

/// By the layout's own letter, or on one with no Latin letters by the key's place.
bool types_v(int code, int scan_code) {
    const char* const letter = glfwGetKeyName(code, scan_code);
    return letter != nullptr && static_cast<unsigned char>(letter[0]) < 0x80 ? letter[0] == 'v' : code == 'V';
}

Extent as_extent(glm::uvec2 size) { return {size.x, size.y}; }

/// Its events come on the main thread, also during the program's own `glfwPollEvents`. It is drawn through an OpenGL
/// context of its own.
class GlfwWindow final : public DesktopWindow {
public:
    GlfwWindow(GLFWwindow* window, glm::ivec2 pixels)
        : DesktopWindow(as_extent(pixels)), window_(window), pixels_(pixels) {
        glfwSetWindowSizeLimits(window_, least_size.x, least_size.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
        glfwGetWindowSize(window_, &points_.x, &points_.y);
        listen();
        presenter_ = std::thread(&GlfwWindow::present_until_closed, this);
    }

    ~GlfwWindow() override {
        wake_presenter(closing_);
        presenter_.join();
        glfwDestroyWindow(window_);
    }

    bool close_requested() const override { return glfwWindowShouldClose(window_) != 0; }

    void set_height(std::uint32_t pixels) override {
        if (pixels_.x > 0) glfwSetWindowSize(window_, points_.x, static_cast<int>(pixels) * points_.x / pixels_.x);
    }

private:
    static GlfwWindow& owner(GLFWwindow* window) { return *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(window)); }

    static KeyAction action_of(int action) {
        if (action == GLFW_REPEAT) return KeyAction::repeat;
        return action == GLFW_PRESS ? KeyAction::press : KeyAction::release;
    }

    Result<> receive_events() override {
        // Drawing has the connection to itself, and keeps it for as long as the server is frozen.
        const std::scoped_lock lock(waking_);
        owes_poll_ = is_drawing_;
        if (is_drawing_) return DisplayConnection::is_lost() ? fail(desktop_lost()) : Result<>{};
        if (must_draw_) woken_.notify_one();
        connection_.poll(window_, has_focus_);
        if (DisplayConnection::is_lost()) return fail(desktop_lost());

        // Not during the poll, which sets aside the clipboard's answer with all that is for other windows.
        const char* const text = std::exchange(must_paste_, false) ? glfwGetClipboardString(window_) : nullptr;
        if (text != nullptr) note_pasted(text);
        return {};
    }

    void request_drawing() override { wake_presenter(must_draw_); }

    void wake_presenter(bool& reason) {
        const std::scoped_lock lock(waking_);
        reason = true;
        woken_.notify_one();
    }

    void listen();
    void present_until_closed();

    DisplayConnection connection_;
    GLFWwindow* window_;

    // GLFW's callbacks keep these, since asking it waits for the desktop.
    glm::ivec2 pixels_;
    glm::ivec2 points_{1};  ///< The same size in the cursor's units.
    bool has_focus_ = false;
    bool must_paste_ = false;

    std::mutex waking_;
    std::condition_variable woken_;
    bool must_draw_ = false;
    bool closing_ = false;
    bool is_drawing_ = false;
    bool owes_poll_ = false;  ///< The next picture waits for it, so that slow drawing cannot starve the input.
    std::thread presenter_;
};

void GlfwWindow::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* from, int x, int y) {
        owner(from).pixels_ = {x, y};
        owner(from).note_size(as_extent({x, y}));
    });
    glfwSetWindowSizeCallback(
        window_, [](GLFWwindow* from, int x, int y) { owner(from).points_ = glm::max(glm::ivec2(x, y), 1); });
    glfwSetWindowFocusCallback(window_, [](GLFWwindow* from, int gained) { owner(from).has_focus_ = gained != 0; });
    glfwSetKeyCallback(window_, [](GLFWwindow* from, int code, int scan_code, int action, int modifiers) {
        if (action == GLFW_RELEASE || (modifiers & GLFW_MOD_CONTROL) == 0 || !types_v(code, scan_code))
            return owner(from).note_key(code, action_of(action));
        owner(from).must_paste_ = true;
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* from, int button, int action, int) {
        owner(from).note_key(button, action_of(action));
    });
    glfwSetCharCallback(window_, [](GLFWwindow* from, unsigned typed) { owner(from).note_character(typed); });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* from, int entered) { owner(from).note_hover(entered != 0); });
    glfwSetScrollCallback(window_,
                          [](GLFWwindow* from, double, double up) { owner(from).note_wheel(static_cast<float>(up)); });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* from, double x, double y) {
        GlfwWindow& self = owner(from);
        self.note_cursor(glm::vec2(x, y) * glm::vec2(self.pixels_) / glm::vec2(self.points_));
    });
}

void GlfwWindow::present_until_closed() {
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(0);  // A hidden window's refresh may never come.
    Content shown;
    while (true) {
        {
            std::unique_lock lock(waking_);
            is_drawing_ = false;
            woken_.wait(lock, [this] { return (must_draw_ && !owes_poll_) || closing_; });
            if (closing_ || DisplayConnection::is_lost()) break;
            must_draw_ = false;
            is_drawing_ = true;
        }
        take_content(shown);
        glViewport(0, 0, static_cast<GLsizei>(shown.window_size.width), static_cast<GLsizei>(shown.window_size.height));
        glClear(GL_COLOR_BUFFER_BIT);
        if (shown.legend) put(*shown.legend, shown.legend_place().corner);
        put(shown.picture, shown.picture_place().corner, shown.zoom);
        glfwSwapBuffers(window_);
    }
    glfwMakeContextCurrent(nullptr);
}

}  // namespace

Result<std::unique_ptr<DesktopWindow>> DesktopWindow::open(const std::string& title, Extent size) {
    if (DisplayConnection::is_lost()) return fail(desktop_lost());

#ifdef GLFW_PLATFORM_X11
    // GLFW 3.4 would try Wayland first, whose library then prints a complaint of its own.
    if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    // GLFW is never shut down here, since the program may be using it too.
    if (glfwInit() == GLFW_FALSE) return fail(no_window());
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glm::ivec2 pixels(size.width, size.height);
    const DisplayConnection while_opening;

    // GLFW tries the new context out on this thread, and puts the old one back only if it made that too.
    const opengl::Context programs = opengl::Context::current();
    opengl::Context{}.restore();
    GLFWwindow* const window = glfwCreateWindow(pixels.x, pixels.y, title.c_str(), nullptr, nullptr);
    programs.restore();
    if (window == nullptr) return fail(no_window());
    glfwDefaultWindowHints();
    glfwGetFramebufferSize(window, &pixels.x, &pixels.y);
    return std::make_unique<GlfwWindow>(window, pixels);
}

}  // namespace vergence::detail
