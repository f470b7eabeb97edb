#pragma once

#include <optional>
#include <string>

#include <vergence/panel.hpp>

#include "ui/mesh_painter.hpp"
#include "ui/panel_cursors.hpp"
#include "ui/panel_mouse.hpp"

namespace vergence::detail {

/// What the menu and a `Panel` share: an overlay that shows a mesh, with its place, pictures and mouse.
class PanelSurface {
public:
    static Result<PanelSurface> create(Session& session, const std::string& key, const PanelOptions& options);

    bool is_open() const { return open_; }
    void set_open(bool open);

    /// Once a frame. While it is open, add the widgets to `mesh()` next, and then call `finish`.
    /// It fails once the session has closed.
    Result<PanelInput> start(const Frame& frame);
    PanelMesh& mesh() { return painter_.mesh(); }
    Result<> finish();

    /// In tracking space, levelled: the last that was known.
    Pose head() const { return levelled_head_; }

    /// Whether the user has a hand to point with.
    bool has_hands() const { return has_hands_; }

    /// Relative to the head. The user changes it by moving the panel.
    void set_opening_pose(const Pose& pose) { opening_pose_ = pose; }

    const PanelOptions& options() const { return options_; }
    bool has_background() const { return !options_.pictures.background.rgba.empty(); }
    Overlay& overlay() { return overlay_; }
    std::optional<glm::vec3> place_of(glm::vec2 pixel) const;

private:
    PanelSurface(PanelOptions options, const Overlay& overlay, PanelCursors cursors)
        : options_(std::move(options)), overlay_(overlay), cursors_(std::move(cursors)) {}

    void track(const Frame& frame);
    Result<> place(const Frame& frame);
    Result<> prepare(const Graphics& graphics);
    void add_logo();

    PanelOptions options_;
    Overlay overlay_;
    PanelCursors cursors_;
    PanelMouse mouse_;
    MeshPainter painter_;

    // These are made when it first opens, so a panel that nobody opens costs next to nothing.
    Graphics graphics_;
    Texture logo_;
    Texture background_;
    Texture canvas_;

    bool open_ = false;
    bool shown_ = false;
    bool has_hands_ = false;

    /// In tracking space. The world's floats are too coarse for this far from its origin.
    struct Placing {
        Pose levelled_head;  ///< In the frame before.
        glm::quat facing;    ///< The way that it opened in.
        Pose pose;           ///< That the overlay had in the frame before.
    };
    std::optional<Placing> placing_;  ///< Once the panel has placed itself.
    std::optional<Pose> head_;
    Pose levelled_head_;
    Pose opening_pose_;
};

}  // namespace vergence::detail
