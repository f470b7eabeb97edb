#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <vergence/desktop_keys.hpp>
#include <vergence/session.hpp>

namespace vergence {

/// A keyboard in VR, worked by laser or by touch, with both hands. It is in the target `vergence::ui`. Each `Panel` and
/// the `SettingsMenu` have their own; make one for text fields that you draw yourself.
class Keyboard {
public:
    /// It starts closed, and opens within reach. With `under`, it opens under that overlay and follows it.
    [[nodiscard]] static Result<Keyboard> create(Session& session, const std::string& key,
                                                 const std::optional<Overlay>& under = {});

    /// As one that was moved from: it is closed for good.
    Keyboard();
    Keyboard(Keyboard&&) noexcept;
    Keyboard& operator=(Keyboard&&) noexcept;
    ~Keyboard();

    bool is_open() const;
    void set_open(bool open);

    /// Once a frame, before `submit`. It gives `keys`, with what the user has typed on it added.
    [[nodiscard]] Result<DesktopKeys> update(const Frame& frame, DesktopKeys keys = {});

    /// Where a key is, in tracking space, by its label, such as "q", "Shift" or "Enter". Absent while it is not shown.
    std::optional<glm::vec3> place_of(std::string_view label) const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace vergence
