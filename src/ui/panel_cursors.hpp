#pragma once

#include <array>
#include <optional>
#include <vector>

#include <vergence/panel.hpp>

#include "ui/panel_mouse.hpp"

namespace vergence::detail {

/// Shows where each pointer is on a panel. Each cursor is a small overlay, so that moving it redraws nothing.
class PanelCursors {
public:
    static Result<PanelCursors> create(Session& session, const std::string& key, const PanelOptions& options);

    /// Once a frame, when the panel has its place.
    Result<> update(const Overlay& panel, const PanelMouse& mouse);
    void hide();

private:
    struct Cursor {
        Overlay overlay;
        const Pixels* shown = nullptr;
    };

    std::vector<Cursor> cursors_;   ///< By `Pointer`.
    std::vector<Pixels> pictures_;  ///< At rest, and pressed.
    float panel_pixels_ = 0.0F;     ///< That a cursor's width covers.
};

}  // namespace vergence::detail
