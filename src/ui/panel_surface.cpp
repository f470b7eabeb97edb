#include "ui/panel_surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/try.hpp"
#include "ui/panel_shapes.hpp"

namespace vergence::detail {
namespace {

constexpr float smallest_text = 8.0F;
constexpr float largest_text = 128.0F;

glm::vec2 as_vector(Extent size) { return {size.width, size.height}; }

bool is_possible(Extent size) {
    return std::min(size.width, size.height) != 0 && std::max(size.width, size.height) <= max_image_side;
}

/// Level, unless the user looks far up or down or lies on their side.
glm::quat opening_way(glm::quat head) {
    const float rise = (head * glm::vec3(0, 0, -1)).y;
    const float lean = std::abs((head * glm::vec3(1, 0, 0)).y);
    const bool is_upright = rise < 0.62F && rise > -0.82F && lean < 0.7F && (head * glm::vec3(0, 1, 0)).y > 0.0F;
    return is_upright ? from_yaw(yaw_of(head)) : head;
}

Result<> check(const PanelOptions& options) {
    if (!is_possible(options.size))
        return fail(ErrorCode::invalid_argument, "a panel's sides must be 1 to 16384 pixels");
    if (!(options.text_size >= smallest_text && options.text_size <= largest_text)) {
        return fail(ErrorCode::invalid_argument, "a panel's text size must be 8 to 128 pixels");
    }
    for (const Pixels* picture : {&options.pictures.logo, &options.pictures.background, &options.pictures.cursor}) {
        const auto& [size, rgba] = *picture;
        if ((size != Extent{} && !is_possible(size)) || rgba.size() != std::size_t{size.width} * size.height * 4) {
            return fail(ErrorCode::invalid_argument,
                        "a panel's picture needs sides of 1 to 16384 pixels, and four bytes for each pixel");
        }
    }
    return {};
}

}  // namespace

Result<PanelSurface> PanelSurface::create(Session& session, const std::string& key, const PanelOptions& options) {
    VERGENCE_TRY(check(options));
    OverlayOptions overlay_options = options.overlay;
    overlay_options.mouse_input = true;
    overlay_options.laser = options.laser;
    overlay_options.movable = options.movable;
    auto overlay = session.add_overlay(key, overlay_options);
    if (!overlay) return fail(overlay.error());
    return PanelCursors::create(session, key, options).map([&](PanelCursors&& cursors) {
        return PanelSurface(options, *overlay, std::move(cursors));
    });
}

void PanelSurface::set_open(bool open) {
    if (std::exchange(open_, open) == open || open) return;
    shown_ = false;
    placing_.reset();
    overlay_.hide();
    cursors_.hide();
    mouse_.let_go();
}

void PanelSurface::track(const Frame& frame) {
    const Device* head = find_device(frame.devices(), Role::head);
    head_ = head != nullptr && head->motion ? std::optional(head->motion->pose) : std::nullopt;
    if (head_) levelled_head_ = levelled(*head_);
    const auto is_hand = [](const Controller& hand) {
        return hand.connected() && hand.profile()->kind != ProfileKind::gamepad;
    };
    has_hands_ = is_hand(frame.left()) || is_hand(frame.right());
}

/// In front of the user at first. After that it keeps its place in the real room, even if tracking space jumps.
Result<> PanelSurface::place(const Frame& frame) {
    OverlayOptions placed = overlay_.options();
    if (open_ && head_ && options_.overlay.anchor == Anchor::room && !options_.overlay.pose) {
        if (!placing_ || !placed.pose) {
            placing_ = {.facing = opening_way(head_->orientation)};
            placed.pose = Pose{head_->position, placing_->facing} * opening_pose_;
        } else if (std::ranges::count(frame.events(), SessionEvent::Kind::recentered, &SessionEvent::kind) != 0) {
            const Pose jump = levelled_head_ * inverse(placing_->levelled_head);
            placed.pose = jump * *placed.pose;
            placing_->facing = jump.orientation * placing_->facing;
        } else if (*placed.pose != placing_->pose) {
            opening_pose_ = inverse(Pose{head_->position, placing_->facing}) * *placed.pose;
        }
        placing_ = {levelled_head_, placing_->facing, *placed.pose};
    }
    return overlay_.set_options(placed);  // Even with no change, since this tells whether the session has closed.
}

Result<> PanelSurface::prepare(const Graphics& graphics) {
    if (!graphics || (graphics_ && graphics != graphics_))
        return fail(ErrorCode::invalid_argument, "the frame is not from the panel's session, or was moved from");
    if (canvas_) return {};
    const auto send = [&](const Pixels& pixels, Texture& texture) {
        return pixels.rgba.empty() ? Result<>{} : upload_picture(graphics, pixels, texture);
    };
    graphics_ = graphics;
    VERGENCE_TRY(send(options_.pictures.logo, logo_));
    VERGENCE_TRY(send(options_.pictures.background, background_));
    return store(graphics->create_image({options_.size}), canvas_);
}

Result<PanelInput> PanelSurface::start(const Frame& frame) {
    track(frame);
    VERGENCE_TRY(place(frame));
    mouse_.update(overlay_, frame.delta());
    if (!open_) return PanelInput{};
    VERGENCE_TRY(prepare(frame.graphics()));
    painter_.start();
    if (background_) add_picture(mesh(), {{0, 0}, as_vector(options_.size)}, background_.get());
    return PanelInput{graphics_, frame.delta(), mouse_.position(), mouse_.down(), mouse_.scroll()};
}

void PanelSurface::add_logo() {
    const glm::vec2 corner = glm::vec2(options_.size.width, 0) + glm::vec2(-1.2F, 0.8F) * options_.text_size;
    const glm::vec2 picture = as_vector(options_.pictures.logo.size);
    const glm::vec2 size = picture * (1.5F * options_.text_size / picture.y);
    add_picture(mesh(), {corner - glm::vec2(size.x, 0), corner + glm::vec2(0, size.y)}, logo_.get());
}

Result<> PanelSurface::finish() {
    if (!open_) return {};
    if (logo_) add_logo();
    if (!shown_ || painter_.has_changed()) {
        VERGENCE_TRY(painter_.paint(*graphics_, *canvas_));
        VERGENCE_TRY(overlay_.show(canvas_, AlphaKind::premultiplied));
    }
    shown_ = true;
    return cursors_.update(overlay_, mouse_);
}

std::optional<glm::vec3> PanelSurface::place_of(glm::vec2 pixel) const {
    const auto shape = overlay_.shape();
    if (!shape || !std::isfinite(pixel.x + pixel.y)) return std::nullopt;
    const glm::vec2 first = overlay_.pixel_at(glm::vec2(0.0F));
    return shape->point_at((pixel - first) / (overlay_.pixel_at(glm::vec2(1.0F)) - first));
}

}  // namespace vergence::detail
