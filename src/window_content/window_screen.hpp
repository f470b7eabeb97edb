#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <vergence/window.hpp>

#include "platform/desktop_window.hpp"
#include "window_content/legend.hpp"

namespace vergence::detail {

/// What a window shows: a picture that is read back from the program's device, above a list of keys.
class WindowScreen {
public:
    WindowScreen(std::unique_ptr<DesktopWindow> desktop, const std::vector<WindowKey>& keys);

    DesktopWindow& desktop() const { return *desktop_; }

    /// Those of `WindowOptions::keys`.
    const std::vector<KeyHint>& program_keys() const { return program_keys_; }

    /// Paints it again if it has changed.
    void set_legend(std::vector<KeyGroup> groups);
    std::uint32_t legend_height() const { return legend_size_.height; }

    /// What the legend leaves for the picture.
    Extent room() const;

    /// Shows the picture that was sent for, if it has arrived.
    Result<> collect(const Graphics& graphics);

    /// Whether another picture can be drawn with these graphics.
    bool is_free(const Graphics& graphics) const { return graphics == graphics_ && !is_reading_; }

    /// An image to draw into, before `send_for`. Each of its pixels will cover `zoom` of the window's, each way.
    Result<Texture> image(Extent size, float zoom);
    Result<> send_for();

    void show_no_picture();

    /// A point of one eye's picture.
    struct Spot {
        Eye half;      ///< Left unless the picture is side by side.
        glm::vec2 uv;  ///< From the top left of that half.
        Extent size;   ///< Of that half.
    };
    /// Absent while the cursor is off the picture.
    std::optional<Spot> spot_under(std::optional<glm::vec2> cursor, bool is_side_by_side) const;

private:
    std::unique_ptr<DesktopWindow> desktop_;
    std::vector<KeyHint> program_keys_;
    std::vector<KeyGroup> legend_;
    Extent legend_size_;

    Graphics graphics_;
    Texture image_;
    float zoom_ = 1.0F;
    bool is_reading_ = false;
    Pixels pixels_;
};

/// What a `Window` is for.
class WindowRole {
public:
    virtual ~WindowRole() = default;

    virtual Result<> take_input(const Frame& frame, const DesktopInput& input, const WindowScreen& screen) = 0;
    virtual Result<> show(const Frame& frame, WindowScreen& screen, bool with_keys) = 0;
    virtual DesktopPointer pointer() const { return {}; }
};

/// From an eye through a point of its picture, in the space that the eye's pose is in.
Ray sight_through(const EyeGeometry& eye, glm::vec2 uv);

}  // namespace vergence::detail
