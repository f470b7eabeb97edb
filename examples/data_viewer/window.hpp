#pragma once

#include <bitset>
#include <string>

#include <glm/vec2.hpp>

#include "gl.hpp"

/// A GLFW window whose OpenGL context is current, and what the user did in it since the last frame.
class Window {
public:
    /// Throws if there is none to be had.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Shows what was drawn, and takes new input. False once it is to close.
    bool next_frame();

    /// On standard error and in the title, until a key is pressed.
    void report(const std::string& message);

    glm::uvec2 size() const;  ///< Pixels.
    bool pressed(int key) const { return pressed_[static_cast<std::size_t>(key)]; }
    bool held(int button) const { return glfwGetMouseButton(window_, button) == GLFW_PRESS; }

    std::string help;         ///< For the title.
    glm::vec2 cursor{-1.0F};  ///< -1 to 1, from the bottom left.
    glm::vec2 drag{0.0F};     ///< How far it went with the left button held.
    float wheel = 0.0F;

private:
    GLFWwindow* window_ = nullptr;
    std::bitset<GLFW_KEY_LAST + 1> pressed_;
    std::string message_;
    std::string title_;
};
