#pragma once

struct GLFWwindow;

namespace vergence::detail {

/// A window's share of GLFW's one connection to the desktop, which the program may be using too. Main thread only.
/// While there is one of these, losing the connection does not end the process.
class DisplayConnection {
public:
    /// GLFW must be initialised.
    DisplayConnection();
    DisplayConnection(const DisplayConnection&) = delete;
    DisplayConnection& operator=(const DisplayConnection&) = delete;
    ~DisplayConnection();

    /// Any thread may ask. GLFW cannot connect again, so it lasts.
    static bool is_lost();

    /// `glfwPollEvents` for one window. Other windows' events stay in the queue, in order.
    void poll(GLFWwindow* window, bool has_focus) const;

private:
    void* display_ = nullptr;  ///< Null where GLFW does not run on X11.
};

}  // namespace vergence::detail
