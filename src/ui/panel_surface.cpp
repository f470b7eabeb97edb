#include "ui/panel_surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/try.hpp"
#include "ui/panel_shapes.hpp"

namespace vergence::detail {
namespace {

/// Metres. A beam that misses the panel is there only to help the user find it.
constexpr float stray_beam = 0.5F;

constexpr float smallest_text = 8.0F;
constexpr float largest_text = 128.0F;

glm::vec2 as_vector(Extent size) { return {size.width, size.height}; }

bool is_possible(Extent size) {
    return std::min(size.width, size.height) != 0 && std::max(size.width, size.height) <= max_image_side;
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
    auto overlay = session.add_overlay(key, overlay_options);
    if (!overlay) return fail(overlay.error());

    PanelSurface surface(options, *overlay);
    VERGENCE_TRY(store(Laser::create(session, key + ".left_laser"), surface.lasers_[Hand::left]));
    VERGENCE_TRY(store(Laser::create(session, key + ".right_laser"), surface.lasers_[Hand::right]));
    return surface;
}

void PanelSurface::set_open(bool open) {
    if (std::exchange(open_, open) == open || open) return;
    shown_ = false;
    placed_for_.reset();
    overlay_.hide();
    for (const Hand hand : both_hands) lasers_[hand]->hide();
    mouse_.let_go();
}

void PanelSurface::track(const Frame& frame) {
    const Device* head = find_device(frame.devices(), Role::head);
    eyes_.reset();
    if (head != nullptr && head->motion) {
        eyes_ = head->motion->pose.position;
        levelled_head_ = levelled(head->motion->pose);
    }
    for (const Hand hand : both_hands) {
        const Device* device = find_device(frame.devices(), role_of(hand));
        const bool points = device != nullptr && frame.focused() && frame.controller(role_of(hand)).enabled();
        aims_[hand] = points ? device->aim : std::nullopt;
    }
}

/// In front of the user at first. After that it keeps its place in the real room, even if tracking space jumps.
Result<> PanelSurface::place(const Frame& frame) {
    OverlayOptions placed = overlay_.options();
    if (open_ && eyes_ && options_.overlay.anchor == Anchor::room && !options_.overlay.pose) {
        const auto before = std::exchange(placed_for_, levelled_head_);
        if (!before || !placed.pose) {
            placed.pose = levelled_head_;
        } else if (std::ranges::count(frame.events(), SessionEvent::Kind::recentered, &SessionEvent::kind) != 0) {
            placed.pose = levelled_head_ * inverse(*before) * *placed.pose;
        }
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
    VERGENCE_TRY(send(options_.pictures.cursor, cursor_));
    return store(graphics->create_image({options_.size}), canvas_);
}

Result<PanelInput> PanelSurface::start(const Frame& frame) {
    track(frame);
    VERGENCE_TRY(place(frame));
    mouse_.update(overlay_);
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

void PanelSurface::add_cursor(glm::vec2 at) {
    if (cursor_) {
        const glm::vec2 half = as_vector(options_.pictures.cursor.size) / 2.0F;
        add_picture(mesh(), {at - half, at + half}, cursor_.get());
        return;
    }
    const auto add_disc = [&](float radius, PanelColor color) {
        add_box(mesh(), PixelBox{at, at}.grown(radius), color, radius);
    };
    add_disc(1.3F * options_.text_size / 4, theme::background);
    add_disc(options_.text_size / 4, mouse_.down() ? theme::text : theme::accent);
}

Result<> PanelSurface::aim_laser(Hand hand) {
    const auto shape = overlay_.shape();
    if (!aims_[hand] || !eyes_ || !shape) {
        lasers_[hand]->hide();
        return {};
    }
    const Pose& aim = *aims_[hand];
    const auto hit = shape->hit({aim.position, aim.orientation * glm::vec3(0, 0, -1)});
    const glm::vec3 end = hit ? hit->point : aim * glm::vec3(0, 0, -stray_beam);
    return lasers_[hand]->show(aim.position, end, *eyes_, overlay_.options());
}

Result<> PanelSurface::finish() {
    if (!open_) return {};
    if (logo_) add_logo();
    for (const Pointer pointer : {Pointer::left_hand, Pointer::right_hand, Pointer::desktop}) {
        if (const auto uv = mouse_.uv_of(pointer)) add_cursor(overlay_.pixel_at(*uv));
    }
    if (!shown_ || painter_.has_changed()) {
        VERGENCE_TRY(painter_.paint(*graphics_, *canvas_));
        VERGENCE_TRY(overlay_.show(canvas_, AlphaKind::premultiplied));
    }
    shown_ = true;
    for (const Hand hand : both_hands) VERGENCE_TRY(aim_laser(hand));
    return {};
}

std::optional<glm::vec3> PanelSurface::place_of(glm::vec2 pixel) const {
    const auto shape = overlay_.shape();
    if (!shape || !std::isfinite(pixel.x + pixel.y)) return std::nullopt;
    const glm::vec2 first = overlay_.pixel_at(glm::vec2(0.0F));
    return shape->point_at((pixel - first) / (overlay_.pixel_at(glm::vec2(1.0F)) - first));
}

}  // namespace vergence::detail
