#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include <glm/vec2.hpp>

#include <vergence/desktop_keys.hpp>
#include <vergence/error.hpp>
#include <vergence/pixels.hpp>

#include "platform/keys.hpp"

namespace vergence::detail {

struct DesktopInput {
    using Keys = std::bitset<512>;  ///< By the numbers of keys.hpp.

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

/// A window that shows a picture from memory above a legend. A thread of its own draws it, so it asks nothing of the
/// program's device, and waiting for the desktop holds nobody up. Each system derives its own.
class DesktopWindow {
public:
    static Result<std::unique_ptr<DesktopWindow>> open(const std::string& title, Extent size);

    DesktopWindow(const DesktopWindow&) = delete;
    DesktopWindow& operator=(const DesktopWindow&) = delete;
    virtual ~DesktopWindow() = default;

    /// Gives all that has happened since the last time. Once the desktop is lost it fails, and gives no input.
    Result<> poll(DesktopInput& input);

    virtual bool close_requested() const = 0;

    /// As of the last `poll`.
    Extent size() const { return size_; }
    virtual void set_height(std::uint32_t pixels) = 0;

    /// `picture` is centred above the legend, and swapped for an older one whose memory can be used again.
    /// Each of its pixels covers `zoom` of the window's, each way.
    void show(Pixels& picture, float zoom = 1.0F);
    void set_legend(Pixels legend);

protected:
    static constexpr glm::ivec2 least_size{320, 120};

    explicit DesktopWindow(Extent size) : size_(size), newest_size_(size) {}

    /// Brings in the desktop's events, where the thread that polls has to.
    virtual Result<> receive_events() { return {}; }

    // Any thread may tell of events.
    enum class KeyAction { release, press, repeat };
    void note_key(int code, KeyAction action);
    void note_all_released();
    void note_character(char32_t code_point);
    void note_pasted(std::string_view text);
    void note_cursor(glm::vec2 pixels);
    void note_hover(bool is_over);
    void note_wheel(float notches_up);
    void note_size(Extent pixels);
    /// What another window's `poll` gave, less `panel_keys`.
    void note_input(const DesktopInput& later);

    struct Content {
        /// A part of the window, in pixels from the top left.
        struct Place {
            glm::ivec2 corner;
            glm::ivec2 size;
        };

        Extent window_size;
        Pixels picture;
        float zoom = 1.0F;
        std::shared_ptr<const Pixels> legend;

        Place legend_place() const;
        Place picture_place() const;
    };

    /// Has the drawing thread call `take_content`. It does not wait.
    virtual void request_drawing() = 0;

    /// Replaces `shown`, if there is something newer.
    void take_content(Content& shown);

private:
    Extent size_;

    std::mutex mutex_;
    Extent newest_size_;
    DesktopInput input_;
    DesktopInput::Keys held_;
    Content next_;
    bool has_next_ = false;
};

}  // namespace vergence::detail
