#include <utility>

#include <vergence/panel.hpp>

#include "base/try.hpp"
#include "graphics/font.hpp"
#include "ui/panel_surface.hpp"

namespace vergence {

using namespace detail;

struct Panel::State {
    PanelSurface surface;
    Keyboard keyboard;
    std::unique_ptr<PanelContent> content;  ///< Made when it is first drawn, and again after an exception.
    bool in_widgets = false;

    Result<> draw(const PanelInput& input, const DesktopKeys& keys, const std::function<void()>& widgets) {
        in_widgets = true;
        try {
            Result<> drawn = content->draw(input, keys, widgets, surface.mesh());
            in_widgets = false;
            return drawn;
        } catch (...) {
            // Not every version of ImGui can end a frame that has tables, popups or fonts left open.
            content.reset();
            in_widgets = false;
            throw;
        }
    }
};

Result<Panel> Panel::create(Session& session, const std::string& key, const PanelOptions& options) {
    if (!options.font.empty() && !is_font(options.font))
        return fail(ErrorCode::invalid_argument, "a panel's font must be the whole of a TrueType or OpenType file");
    auto surface = PanelSurface::create(session, key, options);
    if (!surface) return fail(surface.error());
    return Keyboard::create(session, key + ".keyboard", surface->overlay()).map([&](Keyboard&& keyboard) {
        return Panel(std::make_shared<State>(State{std::move(*surface), std::move(keyboard)}));
    });
}

Panel::Panel(std::shared_ptr<State> state) : state_(std::move(state)) {}
Panel::Panel(Panel&&) noexcept = default;
Panel& Panel::operator=(Panel&&) noexcept = default;
Panel::~Panel() = default;

bool Panel::is_open() const { return state_ && state_->surface.is_open(); }

void Panel::set_open(bool open) {
    if (open == is_open() || !state_) return;
    state_->surface.set_open(open);
    if (open) return;
    state_->keyboard.set_open(false);
    if (state_->content) state_->content->interrupt();
}

Result<> Panel::update_with(PanelContent::Factory make_content, const Frame& frame,
                            const std::function<void()>& widgets, const DesktopKeys& keys) {
    // `widgets` may move or destroy this panel, and the frame. Neither is used after it.
    const std::shared_ptr<State> state = state_;
    if (!state) return fail(ErrorCode::call_order, "this panel was moved from");
    if (state->in_widgets) return fail(ErrorCode::call_order, "a panel cannot be updated from its own widgets");

    PanelSurface& surface = state->surface;
    PanelInput input;
    VERGENCE_TRY(store(surface.start(frame), input));
    if (!surface.is_open()) return {};
    if (!state->content) {
        const PanelOptions& options = surface.options();
        VERGENCE_TRY(store(
            make_content({options.size, options.text_size, surface.has_background(), built_in_font(), options.font}),
            state->content));
    }
    state->keyboard.set_open(surface.options().keyboard && surface.has_hands() && state->content->typing());
    const Result<DesktopKeys> typed = state->keyboard.update(frame, keys);
    if (!typed) return fail(typed.error());
    VERGENCE_TRY(state->draw(input, *typed, widgets));
    return surface.finish();
}

bool Panel::typing() const { return state_ && state_->content && state_->content->typing(); }

Overlay& Panel::overlay() {
    thread_local Overlay none(nullptr);
    return state_ ? state_->surface.overlay() : none = Overlay(nullptr);
}

Keyboard& Panel::keyboard() {
    thread_local Keyboard none;
    return state_ ? state_->keyboard : none;
}

std::optional<glm::vec3> Panel::place_of(glm::vec2 pixel) const {
    return state_ ? state_->surface.place_of(pixel) : std::nullopt;
}

}  // namespace vergence
