#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <vergence/desktop_keys.hpp>
#include <vergence/detail/panel_content.hpp>
#include <vergence/error.hpp>
#include <vergence/keyboard.hpp>
#include <vergence/pixels.hpp>
#include <vergence/session.hpp>

// If your Dear ImGui is not found as <imgui.h>, or you define macros for it, include it before this header.
#if !defined(IMGUI_VERSION) && __has_include(<imgui.h>)
#include <imgui.h>
#endif
#ifdef IMGUI_VERSION
#include <vergence/detail/imgui_content.hpp>
#endif

namespace vergence {

/// Each may be left empty. All have straight alpha.
struct PanelPictures {
    Pixels logo{};        ///< In the top right corner, scaled to the height of a line and a half.
    Pixels background{};  ///< Stretched over the panel, in place of the theme's colour.
    Pixels cursor{};      ///< At its own size, centred on where the pointer is.
};

struct PanelOptions {
    Extent size{1200, 900};   ///< Pixels, which are ImGui's units.
    float text_size = 40.0F;  ///< Pixels. The theme's spacing follows it.
    PanelPictures pictures{};

    /// With no pose, a panel in the room opens in front of the user. Mouse input is always on, and the next two
    /// take the place of the overlay's own.
    OverlayOptions overlay{.width = 1.1F};
    LaserMode laser = LaserMode::always;
    bool movable = true;

    std::vector<unsigned char> font{};  ///< A TrueType or OpenType file. Letters that it lacks are the built-in font's.
    bool keyboard = true;               ///< Opens under the panel while a text field is active, if the user has hands.
};

/// A program's own Dear ImGui, 1.86 or later, on an overlay, worked by laser or desktop mouse. It is in the target
/// `vergence::ui`. It has an ImGui context of its own, and every call leaves the program's current one as it was.
class Panel {
public:
    /// It starts closed. Its overlay has `key`, and its keyboard's has one that starts with it.
    [[nodiscard]] static Result<Panel> create(Session& session, const std::string& key,
                                              const PanelOptions& options = {});

    Panel(Panel&&) noexcept;
    Panel& operator=(Panel&&) noexcept;
    ~Panel();

    bool is_open() const;

    /// It shows from the next `update`. Closing drops whatever was being dragged or typed.
    void set_open(bool open);

    /// Once a frame, before `submit`. While the panel is open, `widgets` runs inside a window that fills it.
    /// For `ImGui::Image`, a `Texture` with straight alpha has the id `(ImTextureID)texture.get()`.
    /// An exception from `widgets` reaches the caller, and the panel goes on with a new ImGui context.
    /// It fails once the session has closed.
    [[nodiscard]] inline Result<> update(const Frame& frame, const std::function<void()>& widgets,
                                         const DesktopKeys& keys = {});

    /// Whether a text field has the keyboard, so that keys should do nothing else.
    bool typing() const;

    Overlay& overlay();
    Keyboard& keyboard();

    /// Where one of its pixels is, in tracking space. Absent while it is not shown.
    std::optional<glm::vec3> place_of(glm::vec2 pixel) const;

private:
    struct State;
    explicit Panel(std::shared_ptr<State> state);

    [[nodiscard]] Result<> update_with(detail::PanelContent::Factory make_content, const Frame& frame,
                                       const std::function<void()>& widgets, const DesktopKeys& keys);

    std::shared_ptr<State> state_;  ///< Shared only with a running `update`.
};

#ifdef IMGUI_VERSION
inline Result<> Panel::update(const Frame& frame, const std::function<void()>& widgets, const DesktopKeys& keys) {
    return update_with(&detail::ImguiContent::create, frame, widgets, keys);
}
#endif

}  // namespace vergence
