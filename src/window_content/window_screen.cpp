#include "window_content/window_screen.hpp"

#include <algorithm>
#include <utility>

#include "base/try.hpp"
#include "graphics/graphics_device.hpp"

namespace vergence::detail {

WindowScreen::WindowScreen(std::unique_ptr<DesktopWindow> desktop, const std::vector<WindowKey>& keys)
    : desktop_(std::move(desktop)) {
    for (const WindowKey& key : keys) program_keys_.push_back({{key.letter}, key.does});
}

void WindowScreen::set_legend(std::vector<KeyGroup> groups) {
    const std::uint32_t width = desktop_->size().width;
    if (groups == legend_ && width == legend_size_.width) return;
    Pixels painted = paint_legend(groups, width);
    legend_ = std::move(groups);
    legend_size_ = {width, painted.size.height};
    desktop_->set_legend(std::move(painted));
}

Extent WindowScreen::room() const {
    const Extent size = desktop_->size();
    return {size.width, size.height - std::min(size.height, legend_size_.height)};
}

Result<> WindowScreen::collect(const Graphics& graphics) {
    if (graphics != graphics_) {
        image_.reset();
        is_reading_ = false;
        graphics_ = graphics;
    }
    if (!is_reading_) return {};
    const Result<bool> arrived = graphics_->finish_reading(*image_, pixels_, false);
    if (arrived.value_or(false)) {
        is_reading_ = false;
        desktop_->show(pixels_, zoom_);
    }
    return arrived.map([](bool) {});
}

Result<Texture> WindowScreen::image(Extent size, float zoom) {
    if (!image_ || image_->spec().size != size) VERGENCE_TRY(store(graphics_->create_image({size}), image_));
    zoom_ = zoom;
    return image_;
}

Result<> WindowScreen::send_for() {
    return graphics_->start_reading(*image_).map([this] { is_reading_ = true; });
}

void WindowScreen::show_no_picture() {
    Pixels nothing;
    desktop_->show(nothing);
}

std::optional<WindowScreen::Spot> WindowScreen::spot_under(std::optional<glm::vec2> cursor,
                                                           bool is_side_by_side) const {
    if (!cursor || !image_) return std::nullopt;
    const Extent size = image_->spec().size;
    const glm::vec2 picture = glm::vec2(size.width, size.height) * zoom_;
    const glm::vec2 uv = (*cursor - 0.5F * (glm::vec2(room().width, room().height) - picture)) / picture;
    if (uv != glm::clamp(uv, 0.0F, 1.0F)) return std::nullopt;
    if (!is_side_by_side) return Spot{Eye::left, uv, size};
    const bool is_left = uv.x < 0.5F;
    return Spot{
        is_left ? Eye::left : Eye::right, {2 * uv.x - (is_left ? 0.0F : 1.0F), uv.y}, {size.width / 2, size.height}};
}

Ray sight_through(const EyeGeometry& eye, glm::vec2 uv) {
    return {eye.pose.position, eye.pose.orientation * glm::normalize(glm::vec3(eye.frustum.from_uv(uv), -1.0F))};
}

}  // namespace vergence::detail
