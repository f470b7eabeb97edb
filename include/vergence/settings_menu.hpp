#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include <vergence/desktop_keys.hpp>
#include <vergence/menu_item.hpp>
#include <vergence/panel.hpp>
#include <vergence/session.hpp>
#include <vergence/settings.hpp>

namespace vergence {

struct SettingsMenuOptions {
    std::filesystem::path file{};  ///< Such as `default_settings_file()`. With none, nothing is read or written.
    PanelPictures pictures{};
    MenuPage first_page = MenuPage::display;  ///< Each time that it opens.
};

/// The in-VR settings menu, in the target `vergence::ui`. The `menu` alias, a gamepad's start button or Esc toggles it.
/// Changes are saved half a second after the last one, and when it is destroyed. A save that fails is shown on the
/// menu, and is a warning in the log.
class SettingsMenu {
public:
    /// Loads the settings and applies them. Where none are saved, the session keeps its own choices.
    [[nodiscard]] static Result<SettingsMenu> create(Session& session, const SettingsMenuOptions& options = {});

    SettingsMenu(SettingsMenu&&) noexcept;
    SettingsMenu& operator=(SettingsMenu&&) noexcept;
    ~SettingsMenu();

    /// Once a frame, open or not, before `submit`. What the user changes shows in the next frame.
    /// It fails once the session has closed.
    [[nodiscard]] Result<> update(Session& session, const Frame& frame, const DesktopKeys& keys = {});

    /// Sets the rig's `user_scale` and `user_height` now, as each `update` does. They stay when the program places or
    /// scales the rig, so this only saves a frame's delay after a whole new `Rig` has been assigned.
    [[nodiscard]] Result<> adjust_new_rig(Session& session);

    const Settings& settings() const;

    bool is_open() const;
    void set_open(bool open);

    /// Whether the last `update` found it opened, or closed, since the one before.
    bool just_opened() const;
    bool just_closed() const;

    /// Whether a field has the keyboard. Pass it to `Window::set_typing`.
    bool typing() const;

    Keyboard& keyboard();

    /// Adds an item to the program's page, which takes `max_menu_items`. With a name that it has, it replaces that.
    [[nodiscard]] Result<> add(MenuItem item);

    /// Of an item that was added: its value, and whether the user changed or clicked it in the last `update`.
    std::optional<float> value(std::string_view item) const;
    bool just_changed(std::string_view item) const;

    /// Any item, named as below. What the user once chose for a hidden scale or player's row no longer applies.
    [[nodiscard]] Result<> set_hidden(std::string_view item, bool hidden);

    /// Where an item is, in tracking space, for scripts and tests; `along` runs from its left edge, 0, to its right, 1.
    /// Absent unless it is shown. An item is named by its key in the settings file; docs/menu.md has the other names.
    std::optional<glm::vec3> place_of(std::string_view item, float along = 0.5F) const;

private:
    struct State;
    explicit SettingsMenu(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace vergence
