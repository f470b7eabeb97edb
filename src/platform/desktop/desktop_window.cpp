#include "platform/desktop/desktop_window.hpp"

#include <utility>

#include <GLFW/glfw3.h>
#include <glm/common.hpp>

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

DesktopWindow& owner(GLFWwindow* window) { return *static_cast<DesktopWindow*>(glfwGetWindowUserPointer(window)); }

/// `corner` is from the window's top left.
void put(const Pixels& pixels, glm::ivec2 corner, float zoom = 1.0F) {
    if (pixels.rgba.empty()) return;
    glRasterPos2f(-1.0F, 1.0F);
    glBitmap(0, 0, 0.0F, 0.0F, static_cast<float>(corner.x), static_cast<float>(-corner.y), nullptr);
    glPixelZoom(zoom, -zoom);
    glDrawPixels(static_cast<GLsizei>(pixels.size.width), static_cast<GLsizei>(pixels.size.height), GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels.rgba.data());
}

glm::ivec2 as_vector(Extent size) { return {size.width, size.height}; }

Extent as_extent(glm::uvec2 size) { return {size.x, size.y}; }

void append_utf8(std::string& text, std::uint32_t code_point) {
    const unsigned trailing = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    const unsigned lead = trailing == 0 ? 0 : 0xFF80U >> trailing;
    text += static_cast<char>(lead | code_point >> 6 * trailing);
    for (unsigned left = trailing; left-- > 0;) text += static_cast<char>(0x80U | (code_point >> 6 * left & 0x3FU));
}

}  // namespace

Result<std::unique_ptr<DesktopWindow>> DesktopWindow::open(const std::string& title, Extent size) {
    if (DisplayConnection::is_lost()) return fail(desktop_lost());

    // GLFW is never shut down here, since the program may be using it too.
    if (glfwInit() == GLFW_FALSE) return fail(no_window());
    std::unique_ptr<DesktopWindow> desktop(new DesktopWindow);
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    const glm::ivec2 wanted = as_vector(size);

    // GLFW tries the new context out on this thread, and puts the old one back only if it made that too.
    const opengl::Context programs = opengl::Context::current();
    opengl::Context{}.restore();
    desktop->window_ = glfwCreateWindow(wanted.x, wanted.y, title.c_str(), nullptr, nullptr);
    programs.restore();
    if (desktop->window_ == nullptr) return fail(no_window());
    glfwDefaultWindowHints();
    glfwSetWindowSizeLimits(desktop->window_, 320, 120, GLFW_DONT_CARE, GLFW_DONT_CARE);
    desktop->listen();
    desktop->presenter_ = std::thread(&DesktopWindow::present_until_closed, desktop.get());
    return desktop;
}

void DesktopWindow::listen() {
    glm::ivec2 pixels(0);
    glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
    pixels_ = as_extent(pixels);
    glfwGetWindowSize(window_, &points_.x, &points_.y);

    glfwSetWindowUserPointer(window_, this);
    glfwSetFramebufferSizeCallback(window_,
                                   [](GLFWwindow* from, int x, int y) { owner(from).pixels_ = as_extent({x, y}); });
    glfwSetWindowSizeCallback(
        window_, [](GLFWwindow* from, int x, int y) { owner(from).points_ = glm::max(glm::ivec2(x, y), 1); });
    glfwSetWindowFocusCallback(window_, [](GLFWwindow* from, int gained) { owner(from).has_focus_ = gained != 0; });
    glfwSetKeyCallback(window_,
                       [](GLFWwindow* from, int key, int, int action, int) { owner(from).note_key(key, action); });
    glfwSetMouseButtonCallback(
        window_, [](GLFWwindow* from, int button, int action, int) { owner(from).note_key(button, action); });
    glfwSetCharCallback(
        window_, [](GLFWwindow* from, unsigned typed) { append_utf8(owner(from).input_.panel_keys.text, typed); });
    glfwSetCursorEnterCallback(window_,
                               [](GLFWwindow* from, int entered) { owner(from).input_.hovered = entered != 0; });
    glfwSetScrollCallback(
        window_, [](GLFWwindow* from, double, double up) { owner(from).input_.wheel += static_cast<float>(up); });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* from, double x, double y) { owner(from).note_cursor({x, y}); });
}

DesktopWindow::~DesktopWindow() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    changed_.notify_one();
    if (presenter_.joinable()) presenter_.join();
    glfwDestroyWindow(window_);
}

void DesktopWindow::note_cursor(glm::vec2 point) {
    const glm::vec2 cursor = point * glm::vec2(as_vector(pixels_)) / glm::vec2(points_);
    if (held_[GLFW_MOUSE_BUTTON_RIGHT]) input_.drag += cursor - input_.cursor.value_or(cursor);
    input_.cursor = cursor;
}

void DesktopWindow::note_key(int key, int action) {
    if (key == GLFW_KEY_BACKSPACE && action != GLFW_RELEASE) input_.panel_keys.backspace = true;
    if (key < 0 || action == GLFW_REPEAT) return;
    const auto index = static_cast<std::size_t>(key);
    held_[index] = action == GLFW_PRESS;
    if (action != GLFW_PRESS) return;
    input_.went_down.set(index);
    input_.down |= held_;
}

Result<> DesktopWindow::poll(DesktopInput& input) {
    connection_.poll(window_, has_focus_);
    if (DisplayConnection::is_lost()) {
        input = {};
        return fail(desktop_lost());
    }
    input = std::exchange(input_, {.cursor = input_.cursor, .hovered = input_.hovered});
    input.down |= held_;

    DesktopKeys& keys = input.panel_keys;
    keys.escape = input.went_down[GLFW_KEY_ESCAPE];
    keys.enter = input.went_down[GLFW_KEY_ENTER] || input.went_down[GLFW_KEY_KP_ENTER];
    keys.home = input.went_down[GLFW_KEY_HOME];
    keys.page_up = input.down[GLFW_KEY_PAGE_UP];
    keys.page_down = input.down[GLFW_KEY_PAGE_DOWN];
    return {};
}

bool DesktopWindow::close_requested() const { return glfwWindowShouldClose(window_) != 0; }

void DesktopWindow::set_height(std::uint32_t pixels) {
    const int width = as_vector(pixels_).x;
    if (width > 0) glfwSetWindowSize(window_, points_.x, static_cast<int>(pixels) * points_.x / width);
}

void DesktopWindow::show(Pixels& picture, float zoom) {
    const std::scoped_lock lock(mutex_);
    next_.window_size = size();
    next_.zoom = zoom;
    std::swap(next_.picture, picture);
    has_next_ = true;
    changed_.notify_one();
}

void DesktopWindow::set_legend(Pixels legend) {
    const std::scoped_lock lock(mutex_);
    next_.legend = std::make_shared<const Pixels>(std::move(legend));
}

void DesktopWindow::present_until_closed() {
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(0);  // A hidden window's refresh may never come.
    Content shown;
    while (true) {
        {
            std::unique_lock lock(mutex_);
            changed_.wait(lock, [this] { return has_next_ || closing_; });
            if (closing_ || DisplayConnection::is_lost()) break;
            has_next_ = false;
            std::swap(shown.picture, next_.picture);
            shown.window_size = next_.window_size;
            shown.zoom = next_.zoom;
            shown.legend = next_.legend;
        }
        glm::ivec2 room = as_vector(shown.window_size);
        glViewport(0, 0, room.x, room.y);
        glClear(GL_COLOR_BUFFER_BIT);
        if (shown.legend) {
            room.y -= as_vector(shown.legend->size).y;
            put(*shown.legend, {0, room.y});
        }
        const glm::ivec2 covered(glm::vec2(as_vector(shown.picture.size)) * shown.zoom + 0.5F);
        put(shown.picture, (room - covered) / 2, shown.zoom);
        glfwSwapBuffers(window_);
    }
    glfwMakeContextCurrent(nullptr);
}

}  // namespace vergence::detail
