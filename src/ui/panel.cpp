#include <algorithm>
#include <array>
#include <utility>

#include <vergence/panel.hpp>

#include "base/try.hpp"
#include "graphics/graphics_device.hpp"
#include "graphics/upload.hpp"
#include "ui/head_pose.hpp"
#include "ui/imgui_context.hpp"
#include "ui/laser.hpp"
#include "ui/list_painter.hpp"
#include "ui/theme.hpp"

namespace vergence {

using namespace detail;

namespace {

/// Metres. A beam that misses the panel is there only to help the user find it.
constexpr float stray_beam = 0.5F;

constexpr float smallest_text = 8.0F;
constexpr float largest_text = 128.0F;

enum Picture : std::size_t { fonts, logo, background, cursor, picture_count };

glm::vec2 size_of(const Texture& texture) { return {texture->spec().size.width, texture->spec().size.height}; }
ImVec2 to_imgui(glm::vec2 point) { return {point.x, point.y}; }

Result<> check(const PanelOptions& options) {
    const auto [width, height] = options.size;
    if (std::min(width, height) == 0 || std::max(width, height) > max_image_side) {
        return fail(ErrorCode::invalid_argument, "a panel's sides must be 1 to 16384 pixels");
    }
    if (!(options.text_size >= smallest_text && options.text_size <= largest_text)) {
        return fail(ErrorCode::invalid_argument, "a panel's text size must be 8 to 128 pixels");
    }
    return {};
}

}  // namespace

struct Panel::State {
    PanelOptions options;
    Overlay overlay;
    PerHand<std::optional<Laser>> lasers;
    ImguiContext context{options.size, options.text_size};
    PanelMouse mouse;
    ListPainter painter;

    // These are made when it first opens, so a panel that nobody opens costs next to nothing.
    std::array<Texture, picture_count> pictures;
    Texture canvas;

    bool open = false;
    bool shown = false;
    std::optional<Pose> last_head;  ///< Set once the panel has placed itself.

    Result<> prepare(GraphicsDevice& graphics) {
        const auto send = [&](const Pixels& pixels, Picture picture) {
            return pixels.size == Extent{} ? Result<>{} : upload(graphics, pixels, pictures[picture]);
        };
        VERGENCE_TRY(send(options.pictures.logo, logo));
        VERGENCE_TRY(send(options.pictures.background, background));
        VERGENCE_TRY(send(options.pictures.cursor, cursor));
        VERGENCE_TRY(send(context.bake_fonts(), fonts));
        ImGui::GetIO().Fonts->SetTexID(texture_id(pictures[fonts]));
        return store(graphics.create_image({options.size}), canvas);
    }

    /// In front of the user at first. After that it keeps its place in the real room, even if tracking space jumps.
    Result<> place(const Frame& frame) {
        const auto head = head_pose(frame);
        if (!head || options.overlay.anchor != Anchor::room || options.overlay.pose) return {};
        OverlayOptions placed = overlay.options();
        const auto before = std::exchange(last_head, levelled(*head));
        if (!before || !placed.pose) {
            placed.pose = last_head;
        } else if (std::ranges::count(frame.events(), SessionEvent::Kind::recentered, &SessionEvent::kind) != 0) {
            placed.pose = *last_head * inverse(*before) * *placed.pose;
        }
        return overlay.set_options(placed);
    }

    void lay_out(const std::function<void()>& widgets) const {
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                 ImGuiWindowFlags_NoBringToFrontOnFocus;
        if (pictures[background]) {
            ImGui::GetBackgroundDrawList()->AddImage(texture_id(pictures[background]), {0, 0}, size);
            flags |= ImGuiWindowFlags_NoBackground;
        }
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(size);
        ImGui::Begin("##panel", nullptr, flags);
        ImGui::GetWindowDrawList()->IdxBuffer.reserve(ListPainter::usual_indices);
        ImGui::GetWindowDrawList()->VtxBuffer.reserve(ListPainter::usual_indices / 2);
        if (pictures[logo]) {
            const ImVec2 margin = ImGui::GetStyle().WindowPadding;
            const glm::vec2 scaled = size_of(pictures[logo]) * (1.5F * options.text_size / size_of(pictures[logo]).y);
            ImGui::GetWindowDrawList()->AddImage(texture_id(pictures[logo]), {size.x - margin.x - scaled.x, margin.y},
                                                 {size.x - margin.x, margin.y + scaled.y});
        }
        if (widgets) widgets();
        ImGui::End();
    }

    void draw_cursor(glm::vec2 at) const {
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        if (const Texture& picture = pictures[cursor]) {
            const glm::vec2 half = size_of(picture) / 2.0F;
            list.AddImage(texture_id(picture), to_imgui(at - half), to_imgui(at + half));
            return;
        }
        const float radius = options.text_size / 4;
        list.AddCircleFilled(to_imgui(at), 1.3F * radius, theme::background);
        list.AddCircleFilled(to_imgui(at), radius, mouse.down() ? theme::text : theme::accent);
    }

    Result<> draw(const Frame& frame, const std::function<void()>& widgets, const DesktopKeys& keys) {
        GraphicsDevice& graphics = *frame.graphics();
        const auto current = context.make_current();
        if (!canvas) VERGENCE_TRY(prepare(graphics));

        context.feed(mouse, keys, frame.delta());
        ImGui::NewFrame();
        lay_out(widgets);
        for (const Pointer pointer : {Pointer::left_hand, Pointer::right_hand, Pointer::desktop}) {
            if (const auto uv = mouse.uv_of(pointer)) draw_cursor(overlay.pixel_at(*uv));
        }
        ImGui::Render();

        const bool changed = painter.take(*ImGui::GetDrawData()) || painter.uses_other_than(pictures);
        if (!open || (shown && !changed)) return {};
        VERGENCE_TRY(painter.paint(graphics, *canvas));
        shown = true;
        return overlay.show(canvas, AlphaKind::premultiplied);
    }

    Result<> aim_laser(const Frame& frame, Hand hand) {
        const Device* device = find_device(frame.devices(), role_of(hand));
        const auto head = head_pose(frame);
        const auto shape = overlay.shape();
        const bool points = frame.focused() && frame.controller(role_of(hand)).enabled();
        if (!points || device == nullptr || !device->aim || !head || !shape) {
            lasers[hand]->hide();
            return {};
        }
        const Pose& aim = *device->aim;
        const auto hit = shape->hit({aim.position, aim.orientation * glm::vec3(0, 0, -1)});
        const glm::vec3 end = hit ? hit->point : aim * glm::vec3(0, 0, -stray_beam);
        return lasers[hand]->show(aim.position, end, head->position, overlay.options());
    }
};

Result<Panel> Panel::create(Session& session, const std::string& key, const PanelOptions& options) {
    if (const auto checked = check(options); !checked) return fail(checked.error());
    OverlayOptions overlay_options = options.overlay;
    overlay_options.mouse_input = true;
    auto overlay = session.add_overlay(key, overlay_options);
    if (!overlay) return fail(overlay.error());

    auto state = std::make_unique<State>(State{options, std::move(*overlay)});
    VERGENCE_TRY(store(Laser::create(session, key + ".left_laser"), state->lasers[Hand::left]));
    VERGENCE_TRY(store(Laser::create(session, key + ".right_laser"), state->lasers[Hand::right]));
    return Panel(std::move(state));
}

Panel::Panel(std::unique_ptr<State> state) : state_(std::move(state)) {}
Panel::Panel(Panel&&) noexcept = default;
Panel& Panel::operator=(Panel&&) noexcept = default;
Panel::~Panel() = default;

bool Panel::is_open() const { return state_->open; }

void Panel::set_open(bool open) {
    State& state = *state_;
    if (std::exchange(state.open, open) == open || open) return;
    state.shown = false;
    state.last_head.reset();
    state.overlay.hide();
    for (const Hand hand : both_hands) state.lasers[hand]->hide();
    state.mouse.let_go();
    state.context.interrupt();
}

Result<> Panel::update(const Frame& frame, const std::function<void()>& widgets, const DesktopKeys& keys) {
    State& state = *state_;
    state.mouse.update(state.overlay);
    if (!state.open) return {};
    if (!frame.graphics()) return fail(ErrorCode::invalid_argument, "the frame is not from the panel's session");
    VERGENCE_TRY(state.place(frame));
    VERGENCE_TRY(state.draw(frame, widgets, keys));
    for (const Hand hand : both_hands) VERGENCE_TRY(state.aim_laser(frame, hand));
    return {};
}

bool Panel::typing() const { return state_->context.typing(); }

Overlay& Panel::overlay() { return state_->overlay; }

std::optional<glm::vec3> Panel::place_of(glm::vec2 pixel) const {
    const auto shape = state_->overlay.shape();
    if (!shape) return std::nullopt;
    const glm::vec2 first = state_->overlay.pixel_at(glm::vec2(0.0F));
    return shape->point_at((pixel - first) / (state_->overlay.pixel_at(glm::vec2(1.0F)) - first));
}

}  // namespace vergence
