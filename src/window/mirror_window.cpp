#include "window/mirror_window.hpp"

#include <algorithm>
#include <cmath>

#include "base/try.hpp"
#include "graphics/mirror_crop.hpp"

namespace vergence::detail {
namespace {

constexpr Duration picture_period = std::chrono::milliseconds(33);

/// A larger mirror is scaled up from this many pixels, so that filling a big screen takes no more from the headset.
constexpr float most_pixels = 1280.0F * 720.0F;

/// The shape of `room`, with no more pixels than a mirror reads back.
Extent picture_size(Extent room) {
    const glm::vec2 size(room.width, room.height);
    const glm::uvec2 less(size / std::sqrt(std::max(1.0F, size.x * size.y / most_pixels)));
    return {less.x, less.y};
}

std::vector<KeyGroup> legend_of(const Frame& frame, std::vector<KeyHint> keys) {
    const Device* const head = find_device(frame.devices(), Role::head);
    if (head == nullptr || !head->connected) return {{"Waiting for VR to come back", {}}};
    if (keys.empty()) return {};
    keys.push_back({"H", "hide keys"});
    return {{"", std::move(keys)}};
}

}  // namespace

Result<> MirrorWindow::take_input(const Frame& frame, const DesktopInput& input, const WindowScreen& screen) {
    pointer_ = {std::nullopt, input.down[key::left_button], input.wheel};
    const auto spot = screen.spot_under(input.cursor, eyes_ == MirrorEyes::both);
    if (!spot || !input.hovered || frame.views().empty()) return {};

    // Measured from the eye itself, since floats are coarse far from the world's origin.
    const View& view = frame.views()[eyes_ == MirrorEyes::right || spot->half == Eye::right ? 1 : 0];
    Rig rig = frame.rig();
    VERGENCE_TRY(rig.set_reference(view.absolute_position));
    const Pose eye = rig.to_tracking(Pose{.orientation = view.pose.orientation});
    pointer_.ray = sight_through({eye, mirror_crop(view.frustum, spot->size)}, spot->uv);
    return {};
}

Result<> MirrorWindow::show(const Frame& frame, WindowScreen& screen, bool with_keys) {
    if (!frame.graphics()) return fail(ErrorCode::invalid_argument, "a mirror needs a session with graphics");
    const Time now = std::chrono::steady_clock::now();
    if (!screen.is_free(frame.graphics()) || now < next_picture_) return {};
    next_picture_ = now + picture_period;

    screen.set_legend(legend_of(frame, with_keys ? screen.program_keys() : std::vector<KeyHint>{}));
    const Extent size = picture_size(screen.room());
    if (size.width == 0 || size.height == 0) {
        screen.show_no_picture();
        return {};
    }
    return screen.image(size, static_cast<float>(screen.room().width) / static_cast<float>(size.width))
        .and_then([&](const Texture& image) { return frame.mirror(image, eyes_); })
        .and_then([&] { return screen.send_for(); });
}

}  // namespace vergence::detail
