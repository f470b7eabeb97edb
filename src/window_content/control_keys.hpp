#pragma once

#include <vector>

#include <vergence/controls.hpp>
#include <vergence/profile.hpp>

#include "platform/desktop_window.hpp"
#include "window_content/legend.hpp"

/// Which keys work which controls of a simulated hand.
namespace vergence::detail {

/// What the fingers do while `keys` are held. The simulator leaves out what the layout cannot sense.
RawControls keyed_controls(const DesktopInput::Keys& keys, const Layout& layout);

/// `controls`, with whatever differs between `before` and `after` set as in `after`.
RawControls with_changes(RawControls controls, const RawControls& before, const RawControls& after);

/// The keys of controls that the layout lacks are dimmed.
std::vector<KeyHint> control_hints(const Layout& layout);
std::vector<KeyHint> modifier_hints();

}  // namespace vergence::detail
