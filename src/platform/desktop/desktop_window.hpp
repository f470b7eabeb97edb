#pragma once

#include <bitset>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include <glm/vec2.hpp>

#include <vergence/desktop_keys.hpp>
#include <vergence/error.hpp>
#include <vergence/pixels.hpp>

#include "platform/desktop/display_connection.hpp"

namespace vergence::detail {

/// Keys and mouse buttons, by GLFW's numbers. The two ranges do not overlap.
struct DesktopInput {
    using Keys = std::bitset<512>;

    Keys down;  ///< Held now, or at any press since the last poll, so that a slow frame misses no click or chord.
    Keys went_down;
    std::optional<glm::vec2> cursor;  ///< Pixels from the top left. Absent until the mouse has come by.
    glm::vec2 drag{0.0F};             ///< Pixels travelled with the right button held.
    float wheel = 0.0F;
    bool hovered = false;  ///< The cursor is over the window.
    DesktopKeys panel_keys;
};

/// -1, 0 or 1, by which of two keys is held.
inline float key_axis(const DesktopInput::Keys& keys, int less, int more) {
    return static_cast<float>(keys[more]) - static_cast<float>(keys[less]);
}

/// A window that shows a picture from memory above a legend. It has an OpenGL context and a thread of its own, so it
/// asks nothing of the program's device, and waiting for the desktop's refresh holds nobody up.
class DesktopWindow {
public:
    static Result<std::unique_ptr<DesktopWindow>> open(const std::string& title, Extent size);

    DesktopWindow(const DesktopWindow&) = delete;
    DesktopWindow& operator=(const DesktopWindow&) = delete;
    ~DesktopWindow();

    /// Gives all that has happened since the last time, also during the program's own `glfwPollEvents`.
    /// Once the desktop is lost it fails, and gives no input.
    Result<> poll(DesktopInput& input);

    bool close_requested() const;
    Extent size() const { return pixels_; }
    void set_height(std::uint32_t pixels);

    /// `picture` is centred above the legend, and swapped for an older one whose memory can be used again.
    /// Each of its pixels covers `zoom` of the window's, each way.
    void show(Pixels& picture, float zoom = 1.0F);
    void set_legend(Pixels legend);

private:
    DesktopWindow() = default;

    void listen();
    void note_cursor(glm::vec2 point);
    void note_key(int key, int action);
    void present_until_closed();

    DisplayConnection connection_;
    GLFWwindow* window_ = nullptr;

    // GLFW's callbacks keep these, since asking it waits for the desktop.
    Extent pixels_;
    glm::ivec2 points_{1};  ///< The same size in the cursor's units.
    bool has_focus_ = false;
    DesktopInput input_;
    DesktopInput::Keys held_;

    struct Content {
        Extent window_size;
        Pixels picture;
        float zoom = 1.0F;
        std::shared_ptr<const Pixels> legend;
    };
    std::mutex mutex_;
    std::condition_variable changed_;
    Content next_;
    bool has_next_ = false;
    bool closing_ = false;
    std::thread presenter_;
};

}  // namespace vergence::detail
