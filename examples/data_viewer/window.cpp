#include "window.hpp"

#include <iostream>
#include <stdexcept>
#include <utility>

#include <glm/common.hpp>

namespace {

Window& owner(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

}  // namespace

Window::Window() {
    if (glfwInit() == GLFW_TRUE) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_SAMPLES, 4);
        window_ = glfwCreateWindow(960, 640, "Data viewer", nullptr, nullptr);
    }
    if (window_ == nullptr) {
        const char* cause = nullptr;
        glfwGetError(&cause);
        throw std::runtime_error(std::string("Cannot open a window: ") + (cause != nullptr ? cause : "no display"));
    }
    glfwMakeContextCurrent(window_);
    load_opengl();
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window_, this);
    glfwSetWindowSizeLimits(window_, 160, 120, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetKeyCallback(window_, [](GLFWwindow* from, int key, int, int action, int) {
        if (key >= 0 && action == GLFW_PRESS) owner(from).pressed_.set(static_cast<std::size_t>(key));
    });
    glfwSetScrollCallback(window_,
                          [](GLFWwindow* from, double, double up) { owner(from).wheel += static_cast<float>(up); });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* from, double x, double y) {
        glm::ivec2 points(1);
        glfwGetWindowSize(from, &points.x, &points.y);
        Window& window = owner(from);
        const glm::vec2 now = (2.0F * glm::vec2(x, y) / glm::vec2(points) - 1.0F) * glm::vec2(1, -1);
        const glm::vec2 before = std::exchange(window.cursor, now);
        if (window.held(GLFW_MOUSE_BUTTON_LEFT)) window.drag += now - before;
    });
}

Window::~Window() { glfwTerminate(); }

bool Window::next_frame() {
    const std::string title = "Data viewer | " + (message_.empty() ? help : message_);
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
    glfwSwapBuffers(window_);

    pressed_.reset();
    drag = {};
    wheel = 0.0F;
    glfwPollEvents();
    if (pressed_.any()) message_.clear();
    return glfwWindowShouldClose(window_) == GLFW_FALSE && !pressed(GLFW_KEY_ESCAPE);
}

void Window::report(const std::string& message) {
    if (std::exchange(message_, message) != message) std::cerr << message << '\n';
}

glm::uvec2 Window::size() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return glm::max(size, 1);
}
