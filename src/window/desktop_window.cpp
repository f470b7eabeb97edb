#include "window/desktop_window.hpp"

#include <utility>

#include <GLFW/glfw3.h>

#include "graphics/opengl/context.hpp"

namespace vergence::detail {
namespace {

Error no_window() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return {ErrorCode::graphics_failed,
            std::string("cannot open a window: ") + (cause != nullptr ? cause : "no display")};
}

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

void append_utf8(std::string& text, std::uint32_t code_point) {
    const unsigned trailing = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    const unsigned lead = trailing == 0 ? 0 : 0xFF80U >> trailing;
    text += static_cast<char>(lead | code_point >> 6 * trailing);
    for (unsigned left = trailing; left-- > 0;) text += static_cast<char>(0x80U | (code_point >> 6 * left & 0x3FU));
}

}  // namespace

Result<std::unique_ptr<DesktopWindow>> DesktopWindow::open(const std::string& title, Extent size) {
    // GLFW is never shut down here, since the program may be using it too.
    if (glfwInit() == GLFW_FALSE) return fail(no_window());
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    const glm::ivec2 wanted = as_vector(size);

    // GLFW tries the new context out on this thread, and puts the old one back only if it made that too.
    const opengl::Context programs = opengl::Context::current();
    opengl::Context{}.restore();
    GLFWwindow* window = glfwCreateWindow(wanted.x, wanted.y, title.c_str(), nullptr, nullptr);
    programs.restore();
    if (window == nullptr) return fail(no_window());
    glfwDefaultWindowHints();
    return std::make_unique<DesktopWindow>(window);
}

DesktopWindow::DesktopWindow(GLFWwindow* window) : window_(window), presenter_([this] { present_until_closed(); }) {
    glfwSetWindowUserPointer(window, this);
    glfwSetWindowSizeLimits(window, 320, 120, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetKeyCallback(window,
                       [](GLFWwindow* from, int key, int, int action, int) { owner(from).note_key(key, action); });
    glfwSetMouseButtonCallback(
        window, [](GLFWwindow* from, int button, int action, int) { owner(from).note_key(button, action); });
    glfwSetCharCallback(
        window, [](GLFWwindow* from, unsigned typed) { append_utf8(owner(from).input_.panel_keys.text, typed); });
    glfwSetCursorEnterCallback(window,
                               [](GLFWwindow* from, int entered) { owner(from).input_.hovered = entered != 0; });
    glfwSetScrollCallback(
        window, [](GLFWwindow* from, double, double up) { owner(from).input_.wheel += static_cast<float>(up); });
    glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
        glm::ivec2 points(0);
        glfwGetWindowSize(from, &points.x, &points.y);
        const glm::vec2 cursor = glm::vec2(x, y) * glm::vec2(as_vector(owner(from).size())) / glm::vec2(points);
        DesktopInput& input = owner(from).input_;
        if (owner(from).held_[GLFW_MOUSE_BUTTON_RIGHT]) input.drag += cursor - input.cursor.value_or(cursor);
        input.cursor = cursor;
    });
}

DesktopWindow::~DesktopWindow() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    changed_.notify_one();
    presenter_.join();
    glfwDestroyWindow(window_);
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

const DesktopInput& DesktopWindow::poll() {
    input_ = {.cursor = input_.cursor, .hovered = input_.hovered};
    glfwPollEvents();
    input_.down |= held_;

    DesktopKeys& keys = input_.panel_keys;
    keys.escape = input_.went_down[GLFW_KEY_ESCAPE];
    keys.enter = input_.went_down[GLFW_KEY_ENTER] || input_.went_down[GLFW_KEY_KP_ENTER];
    keys.home = input_.went_down[GLFW_KEY_HOME];
    keys.page_up = input_.down[GLFW_KEY_PAGE_UP];
    keys.page_down = input_.down[GLFW_KEY_PAGE_DOWN];
    return input_;
}

bool DesktopWindow::close_requested() const { return glfwWindowShouldClose(window_) != 0; }

Extent DesktopWindow::size() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
}

void DesktopWindow::set_height(std::uint32_t pixels) {
    glm::ivec2 points(0);
    glfwGetWindowSize(window_, &points.x, &points.y);
    const int width = as_vector(size()).x;
    if (width > 0) glfwSetWindowSize(window_, points.x, static_cast<int>(pixels) * points.x / width);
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
            if (closing_) break;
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
