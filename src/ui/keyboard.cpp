#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <vergence/keyboard.hpp>

#include "base/try.hpp"
#include "ui/menu_text.hpp"
#include "ui/panel_surface.hpp"

namespace vergence {

using namespace detail;

namespace {

// Pixels.
constexpr glm::vec2 pitch{98, 90};
constexpr float border = 12;
constexpr float gap = 5;
constexpr Extent size{1200, 474};

constexpr float own_width = 0.5F;  // Metres.
constexpr float tilt = 0.5F;       // Radians, away from upright.

/// The rows that type: plain, with Shift, on the second page, and both.
using Rows = std::array<std::string_view, 4>;
constexpr std::array<Rows, 4> layers{{{"1234567890-", "qwertyuiop'", "asdfghjkl@", "zxcvbnm,./?"},
                                      {"!\"#$%^&*()_", "QWERTYUIOP+", "ASDFGHJKL=", "ZXCVBNM;:\\~"},
                                      {"[]{}<>|`€£°", "àáâäãåæçèéê", "ëìíîïñòóôö", "õøœùúûüßłšž"},
                                      {"±×÷µ²³§¥¡¿…", "ÀÁÂÄÃÅÆÇÈÉÊ", "ËÌÍÎÏÑÒÓÔÖ", "ÕØŒÙÚÛÜẞŁŠŽ"}}};

struct Key {
    std::string_view label;
    float column;
    float row;
    float width = 1;
    bool DesktopKeys::* sets = nullptr;

    PixelBox box() const {
        const glm::vec2 corner = border + pitch * glm::vec2(column, row);
        return PixelBox{corner, corner + pitch * glm::vec2(width, 1)};
    }
};

constexpr std::array control_keys{Key{"⌫", 11, 0, 1, &DesktopKeys::backspace},
                                  Key{"Del", 11, 1, 1, &DesktopKeys::del},
                                  Key{"Enter", 10, 2, 2, &DesktopKeys::enter},
                                  Key{"Shift", 0, 3},
                                  Key{"é€", 0, 4},
                                  Key{"Tab", 1, 4, 1, &DesktopKeys::tab},
                                  Key{"Space", 2, 4, 6},
                                  Key{"←", 8, 4, 1, &DesktopKeys::left},
                                  Key{"→", 9, 4, 1, &DesktopKeys::right},
                                  Key{"Cancel", 10, 4, 2, &DesktopKeys::escape}};

/// Hinged on a panel's lower edge.
Pose pose_under(const PanelShape& panel, float width) {
    const float height = width * size.height / size.width;
    return Pose{panel.point_at({0.5F, 1.02F}), panel.centre.orientation * glm::angleAxis(-tilt, glm::vec3(1, 0, 0))} *
           Pose{{0, -height / 2, 0}};
}

}  // namespace

struct Keyboard::State {
    PanelSurface surface;
    std::optional<Overlay> under;
    std::optional<MenuText> text;  ///< Made when it first opens.
    std::optional<Pose> followed;  ///< The pose that it was last given. Another means that the user has moved it.
    std::vector<Key> keys;
    bool is_shifted = false;
    bool is_on_second_page = false;

    void lay_out() {
        keys.assign(control_keys.begin(), control_keys.end());
        float row = 0;
        for (std::string_view letters : layers[(is_on_second_page ? 2 : 0) + (is_shifted ? 1 : 0)]) {
            for (float column = row == 3 ? 1 : 0; !letters.empty(); ++column)
                keys.push_back({take_letter(letters), column, row});
            ++row;
        }
    }

    Result<> follow() {
        OverlayOptions options = surface.overlay().options();
        const auto panel = under ? under->shape() : std::nullopt;
        if (!panel || (followed && options.pose != followed)) return {};
        options.width = 0.8F * panel->size.x;
        options.pose = followed = pose_under(*panel, options.width);
        options.above_fade = under->options().above_fade;
        options.sort_order = under->options().sort_order;
        return surface.overlay().set_options(options);
    }

    void strike(Key key, DesktopKeys& typed) {
        if (key.label == "Shift") {
            is_shifted = !is_shifted;
        } else if (key.label == "é€") {
            is_on_second_page = !is_on_second_page;
        } else if (key.sets != nullptr) {
            typed.*key.sets = true;
        } else {
            typed.text += key.label == "Space" ? " " : key.label;
            is_shifted = false;
        }
        lay_out();
    }

    /// At the press and not at the release, and for each pointer, so that two hands can overlap.
    void take_strokes(DesktopKeys& typed) {
        for (const MouseEvent& event : surface.overlay().mouse_events()) {
            if (event.kind != MouseEvent::Kind::button_down) continue;
            const glm::vec2 pixel = surface.overlay().pixel_at(event.position);
            const auto key = std::ranges::find_if(keys, [&](const Key& one) { return one.box().contains(pixel); });
            if (key != keys.end()) strike(*key, typed);
        }
    }

    Result<> draw(const PanelInput& input) {
        if (!text) text.emplace();
        add_box(surface.mesh(), {{0, 0}, {size.width, size.height}}, theme::background, 24);
        for (const Key& key : keys) {
            const PixelBox box = key.box();
            const bool is_hovered = input.mouse && box.contains(*input.mouse);
            const bool is_lit = (is_hovered && input.down) || (key.label == "Shift" && is_shifted) ||
                                (key.label == "é€" && is_on_second_page);
            add_box(surface.mesh(), box.grown(-gap),
                    is_lit       ? theme::chosen
                    : is_hovered ? theme::hovered
                                 : theme::control,
                    12);
            const glm::vec2 label(MenuText::width(key.label), static_cast<float>(TextSize::body));
            text->write(box.min + (box.size() - label) / 2.0F, key.label);
        }
        VERGENCE_TRY(text->flush(input.graphics, surface.mesh()));
        return surface.finish();
    }
};

Result<Keyboard> Keyboard::create(Session& session, const std::string& key, const std::optional<Overlay>& under) {
    const PanelOptions options{.size = size,
                               .overlay = {.pose = under ? std::optional(Pose{}) : std::nullopt,
                                           .distance = 0.0F,
                                           .width = own_width,
                                           .curved = false}};
    return PanelSurface::create(session, key, options).map([&](PanelSurface&& surface) {
        surface.set_opening_pose({{0, -0.3F, -0.45F}, glm::angleAxis(-1.5F * tilt, glm::vec3(1, 0, 0))});
        Keyboard keyboard;
        keyboard.state_ = std::make_unique<State>(State{std::move(surface), under});
        return keyboard;
    });
}

Keyboard::Keyboard() = default;
Keyboard::Keyboard(Keyboard&&) noexcept = default;
Keyboard& Keyboard::operator=(Keyboard&&) noexcept = default;
Keyboard::~Keyboard() = default;

bool Keyboard::is_open() const { return state_ && state_->surface.is_open(); }

void Keyboard::set_open(bool open) {
    if (!state_) return;

    // Where the user has put it, it stays only for as long as its panel shows.
    if (state_->under && !state_->under->shape()) state_->followed.reset();
    if (open == is_open()) return;
    state_->surface.set_open(open);
    state_->is_shifted = state_->is_on_second_page = false;
    state_->lay_out();
}

Result<DesktopKeys> Keyboard::update(const Frame& frame, DesktopKeys keys) {
    if (!state_) return fail(ErrorCode::call_order, "this keyboard was moved from");
    PanelInput input;
    VERGENCE_TRY(store(state_->surface.start(frame), input));
    if (!is_open()) return keys;
    state_->take_strokes(keys);
    VERGENCE_TRY(state_->follow());
    VERGENCE_TRY(state_->draw(input));
    return keys;
}

std::optional<glm::vec3> Keyboard::place_of(std::string_view label) const {
    if (!is_open()) return std::nullopt;
    const auto key = std::ranges::find(state_->keys, label, &Key::label);
    return key != state_->keys.end() ? state_->surface.place_of(key->box().min + key->box().size() / 2.0F)
                                     : std::nullopt;
}

}  // namespace vergence
