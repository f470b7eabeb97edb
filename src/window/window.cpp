#include <algorithm>
#include <cmath>
#include <utility>

#include <GLFW/glfw3.h>

#include <vergence/window.hpp>

#include "base/try.hpp"
#include "graphics/graphics_device.hpp"
#include "window/desktop_window.hpp"
#include "window/legend.hpp"
#include "window/simulator_controls.hpp"

namespace vergence {

using namespace detail;

namespace {

using namespace std::chrono_literals;

constexpr Extent simulator_size{1280, 800};
constexpr Extent mirror_size{960, 600};
constexpr Duration mirror_period = 33ms;

/// A larger mirror is scaled up from this many pixels, so that filling a big screen takes no more from the headset.
constexpr float most_mirror_pixels = 1280.0F * 720.0F;

constexpr DesktopInput::Keys mouse_buttons{(1U << (GLFW_MOUSE_BUTTON_LAST + 1)) - 1};

/// After a stall the simulated user takes a step, not a leap.
constexpr Seconds longest_step = 250ms;

glm::vec2 as_vector(Extent size) { return {size.width, size.height}; }

/// The largest side-by-side picture of these eyes that fits.
Extent fitted(Extent eye, Extent room) {
    const double scale = std::min(room.width / (2.0 * eye.width), room.height / static_cast<double>(eye.height));
    return {2 * static_cast<std::uint32_t>(eye.width * scale), static_cast<std::uint32_t>(eye.height * scale)};
}

/// The shape of `room`, with no more pixels than a mirror reads back.
Extent mirrored(Extent room) {
    const glm::vec2 size = as_vector(room);
    const glm::uvec2 less(size / std::sqrt(std::max(1.0F, size.x * size.y / most_mirror_pixels)));
    return {less.x, less.y};
}

/// In tracking space, through `uv` of a mirror's picture, which shows the middle of each view that fills its shape.
std::optional<Ray> mirror_sight(const Frame& frame, MirrorEyes eyes, glm::vec2 picture, glm::vec2 uv) {
    if (frame.views().empty()) return std::nullopt;
    const bool is_right = eyes == MirrorEyes::both ? uv.x >= 0.5F : eyes == MirrorEyes::right;
    if (eyes == MirrorEyes::both) {
        picture.x /= 2;
        uv.x = 2 * uv.x - (is_right ? 1.0F : 0.0F);
    }
    const View& view = frame.views()[is_right ? 1 : 0];
    const glm::vec2 density = picture / glm::vec2(view.frustum.width(), view.frustum.height());
    const glm::vec2 shown = density / std::max(density.x, density.y);
    const glm::vec2 tangent = view.frustum.from_uv(0.5F + (uv - 0.5F) * shown);
    const Pose eye = frame.rig().to_tracking(view.pose);
    return Ray{eye.position, eye.orientation * glm::normalize(glm::vec3(tangent, -1.0F))};
}

}  // namespace

struct Window::State {
    std::unique_ptr<DesktopWindow> desktop;
    WindowOptions options;
    std::optional<SimulatorControls> controls;  ///< Otherwise this is a mirror.
    MirrorEyes eyes = MirrorEyes::left;

    DesktopInput input;
    bool typing = false;
    DesktopPointer pointer;
    Time last_update = std::chrono::steady_clock::now();
    bool shows_legend = true;
    std::vector<KeyGroup> legend;
    Extent legend_size;

    Texture image;
    float zoom = 1.0F;  ///< The window's pixels to each of the image's.
    bool is_reading = false;
    Time next_picture;
    Pixels pixels;

    /// Paints the legend again if it has changed.
    void update_legend(const Frame& frame) {
        std::vector<KeyHint> own;
        own.reserve(options.keys.size() + 1);
        for (const WindowKey& key : options.keys) own.push_back({{key.letter}, key.does});
        if (frame.graphics() && (controls || !own.empty())) own.push_back({"H", "hide keys"});
        std::vector<KeyGroup> groups = controls ? controls->hints(frame) : std::vector<KeyGroup>{};
        if (!own.empty()) groups.push_back({controls ? "Program" : "", std::move(own)});
        if (!shows_legend) groups.clear();
        const Device* const head = find_device(frame.devices(), Role::head);
        if (!controls && (head == nullptr || !head->connected)) groups = {{"Waiting for VR to come back", {}}};

        const std::uint32_t width = desktop->size().width;
        if (groups == legend && width == legend_size.width) return;
        Pixels painted = paint_legend(groups, width);
        legend = std::move(groups);
        legend_size = {width, painted.size.height};
        desktop->set_legend(std::move(painted));
    }

    /// What the legend leaves for the picture.
    Extent room() const {
        const Extent size = desktop->size();
        return {size.width, size.height - std::min(size.height, legend_size.height)};
    }

    /// Absent while the cursor is off the picture.
    std::optional<glm::vec2> cursor_uv() const {
        if (!input.cursor || !image) return std::nullopt;
        const glm::vec2 picture = as_vector(image->spec().size) * zoom;
        const glm::vec2 uv = (*input.cursor - 0.5F * (as_vector(room()) - picture)) / picture;
        return uv == glm::clamp(uv, 0.0F, 1.0F) ? std::optional(uv) : std::nullopt;
    }

    void point(const Frame& frame) {
        const auto uv = input.hovered ? cursor_uv() : std::nullopt;
        pointer = {uv ? mirror_sight(frame, eyes, as_vector(image->spec().size), *uv) : std::nullopt,
                   input.down[GLFW_MOUSE_BUTTON_LEFT], input.wheel};
    }

    /// From the eye whose picture the cursor is over, relative to the head.
    std::optional<Ray> sight(const Simulator& simulator) const {
        if (!cursor_uv()) return std::nullopt;
        const glm::vec2 uv = *cursor_uv();
        const bool is_left = uv.x < 0.5F;
        const EyeGeometry eye = simulator.headset().eyes[is_left ? Eye::left : Eye::right];
        const glm::vec2 tangent = eye.frustum.from_uv({2.0F * uv.x - (is_left ? 0.0F : 1.0F), uv.y});
        return Ray{eye.pose.position, eye.pose.orientation * glm::normalize(glm::vec3(tangent, -1.0F))};
    }

    void show_no_picture() const {
        Pixels nothing;
        desktop->show(nothing);
    }

    /// For a session with no graphics. The window shrinks to fit, once.
    void show_legend_alone(const Frame& frame, Time now) {
        if (now < next_picture) return;
        const bool is_first = std::exchange(next_picture, now + mirror_period) == Time{};
        update_legend(frame);
        if (is_first) desktop->set_height(legend_size.height);
        show_no_picture();
    }

    Result<> draw(const Frame& frame) const {
        if (!controls) return frame.mirror(image, eyes);
        return controls->simulator().mirror(image);
    }

    /// Shows the picture that has arrived, if one has, and sends for the next.
    Result<> refresh(const Frame& frame, Time now) {
        const Graphics& graphics = frame.graphics();
        if (!graphics) return fail(ErrorCode::invalid_argument, "a mirror needs a session with graphics");
        if (image && &image->device() != graphics.get()) {
            image.reset();
            is_reading = false;
        }
        if (is_reading) {
            const auto arrived = graphics->finish_reading(*image, pixels, false);
            if (!arrived || !*arrived) return arrived.map([](bool) {});
            is_reading = false;
            desktop->show(pixels, zoom);
        }
        if (now < next_picture) return {};
        if (!controls) next_picture = now + mirror_period;

        update_legend(frame);
        const Extent size = controls ? fitted(controls->simulator().headset().eye_size, room()) : mirrored(room());
        if (size.width == 0 || size.height == 0) {
            show_no_picture();
            return {};
        }
        if (!image || image->spec().size != size) VERGENCE_TRY(store(graphics->create_image({size}), image));
        if (!controls) zoom = as_vector(room()).x / as_vector(size).x;
        VERGENCE_TRY(draw(frame));
        return graphics->start_reading(*image).map([this] { is_reading = true; });
    }
};

Result<Window> Window::for_simulator(std::shared_ptr<Simulator> simulator, const WindowOptions& options) {
    if (!simulator) return fail(ErrorCode::invalid_argument, "the window needs a simulator");
    auto state = std::make_unique<State>(State{.options = options});
    VERGENCE_TRY(store(DesktopWindow::open(options.title, simulator_size), state->desktop));
    VERGENCE_TRY(store(SimulatorControls::create(std::move(simulator)), state->controls));
    return Window(std::move(state));
}

Result<Window> Window::for_mirror(MirrorEyes eyes, const WindowOptions& options) {
    return DesktopWindow::open(options.title, mirror_size).map([&](std::unique_ptr<DesktopWindow> desktop) {
        return Window(std::make_unique<State>(State{std::move(desktop), options, std::nullopt, eyes}));
    });
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

Result<> Window::update(const Frame& frame) {
    State& state = *state_;
    const Time now = std::chrono::steady_clock::now();
    const Seconds elapsed = std::min<Seconds>(now - std::exchange(state.last_update, now), longest_step);
    state.input = state.desktop->poll();
    if (state.typing) {
        state.input.down &= mouse_buttons;
        state.input.went_down &= mouse_buttons;
    }
    if (!state.controls) state.point(frame);
    if (state.controls) {
        VERGENCE_TRY(state.controls->update(frame, state.input, state.sight(state.controls->simulator()), elapsed));
        if (!frame.graphics()) {
            state.show_legend_alone(frame, now);
            return {};
        }
    }
    if (state.input.went_down[GLFW_KEY_H]) state.shows_legend = !state.shows_legend;
    return state.refresh(frame, now);
}

bool Window::close_requested() const { return state_->desktop->close_requested(); }

bool Window::pressed(char letter) const { return state_->input.went_down[static_cast<unsigned char>(letter)]; }

const DesktopKeys& Window::keys() const { return state_->input.panel_keys; }

void Window::set_typing(bool typing) { state_->typing = typing; }

DesktopPointer Window::pointer() const { return state_->pointer; }

}  // namespace vergence
