#include "transition/loading_screen.hpp"

#include "base/try.hpp"
#include "graphics/meshes.hpp"
#include "graphics/upload.hpp"
#include "transition/loading_pictures.hpp"

namespace vergence::detail {

OverlayOptions loading_panel_options(const LoadingPanel& panel, const Pose& facing) {
    return {.pose = panel.pose.value_or(facing * Pose{{0, panel.rise, -panel.distance}}),
            .distance = 0.0F,
            .width = panel.width,
            .sort_order = -1,  // Under menus.
            .above_fade = true,
            .curved = false};
}

Result<LoadingScreen> LoadingScreen::create(OverlayRegistry& overlays, Graphics graphics,
                                            const TransitionOptions& options) {
    LoadingScreen screen;
    screen.graphics_ = std::move(graphics);
    screen.picture_panel_ = options.picture_panel;
    screen.bar_panel_ = options.bar_panel;

    const bool has_picture = options.picture.size != Extent{};
    if (has_picture || !options.caption.empty()) {
        VERGENCE_TRY(store(overlays.add("vergence.loading_picture", loading_panel_options(options.picture_panel, {})),
                           screen.picture_));
        VERGENCE_TRY(has_picture ? screen.picture_->show(options.picture)
                                 : screen.picture_->show(paint_caption(options.caption)));
    }
    if (options.progress_bar) VERGENCE_TRY(screen.create_bar(overlays, options));

    VERGENCE_TRY(screen.update({}, 0.0F, 0.0F));
    screen.facing_.reset();
    return screen;
}

Result<> LoadingScreen::create_bar(OverlayRegistry& overlays, const TransitionOptions& options) {
    const bool is_given = options.bar_empty.size != Extent{} || options.bar_full.size != Extent{};
    VERGENCE_TRY(upload(*graphics_, is_given ? options.bar_empty : paint_progress_bar(false), bar_empty_));
    VERGENCE_TRY(upload(*graphics_, is_given ? options.bar_full : paint_progress_bar(true), bar_full_));
    VERGENCE_TRY(store(graphics_->create_image(bar_empty_->spec()), bar_now_));
    return store(overlays.add("vergence.progress_bar", loading_panel_options(options.bar_panel, {})), bar_);
}

Result<> LoadingScreen::fill_bar(float progress) {
    const float edge = 2 * progress - 1;
    const Quad done = quad({-1, -1}, {edge, 1}, 0.0F, {{0, 0}, {progress, 1}});
    const Quad rest = quad({edge, -1}, {1, 1}, 0.0F, {{progress, 0}, {1, 1}});
    const std::array draws{Draw{.triangles = done, .texture = bar_full_.get(), .blend = Blend::straight},
                           Draw{.triangles = rest, .texture = bar_empty_.get(), .blend = Blend::straight}};
    VERGENCE_TRY(graphics_->draw(*bar_now_, glm::vec4(0.0F), draws));
    return bar_->show(bar_now_, AlphaKind::premultiplied);
}

Result<> LoadingScreen::update(const Pose& facing, float alpha, float progress) {
    if (!facing_) facing_ = facing;
    const auto place = [&](std::optional<Overlay>& panel_overlay, const LoadingPanel& panel) {
        OverlayOptions options = loading_panel_options(panel, *facing_);
        options.alpha = alpha;
        return panel_overlay ? panel_overlay->set_options(options) : Result<>{};
    };
    VERGENCE_TRY(place(picture_, picture_panel_));
    VERGENCE_TRY(place(bar_, bar_panel_));
    return bar_ && std::exchange(drawn_progress_, progress) != progress ? fill_bar(progress) : Result<>{};
}

}  // namespace vergence::detail
