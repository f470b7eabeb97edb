#include <algorithm>

#include <vergence/frame.hpp>

#include "session/frame_loop.hpp"

namespace vergence {

using namespace detail;

namespace {

const Motion* motion_of(std::span<const Device> devices, Role role) {
    const Device* device = find_device(devices, role);
    return device != nullptr && device->motion ? &*device->motion : nullptr;
}

Result<> moved_from() { return fail(ErrorCode::call_order, "this frame was moved elsewhere"); }

}  // namespace

Frame::Frame(std::shared_ptr<FrameLoop> loop, FrameData* data) : loop_(std::move(loop)), data_(data) {}

Frame::Frame(Frame&& other) noexcept : loop_(std::move(other.loop_)), data_(std::exchange(other.data_, nullptr)) {}

Frame& Frame::operator=(Frame&& other) noexcept {
    Frame taken(std::move(other));
    std::swap(loop_, taken.loop_);
    std::swap(data_, taken.data_);
    return *this;
}

Frame::~Frame() {
    if (loop_) loop_->take_back(*data_);
}

std::uint64_t Frame::index() const { return data_->index; }
Time Frame::display_time() const { return data_->display_time; }
Duration Frame::delta() const { return data_->delta; }
bool Frame::focused() const { return data_->focused; }
std::span<const SessionEvent> Frame::events() const { return data_->events; }
std::span<const TransitionEvent> Frame::transition_events() const { return data_->transition_events; }
std::span<const Device> Frame::devices() const { return data_->devices; }
const Rig& Frame::rig() const { return data_->rig; }

std::optional<WorldMotion> Frame::motion(Role role) const {
    const Motion* motion = motion_of(devices(), role);
    return motion != nullptr ? std::optional(rig().to_world(*motion)) : std::nullopt;
}

std::span<const InputEvent> Frame::input_events() const { return data_->input_events; }

const HandJoints* Frame::joints(Hand hand) const { return data_->hands[hand] ? &*data_->hands[hand] : nullptr; }

const Controller& Frame::controller(Role role) const {
    static const Controller at_rest;
    const auto found = std::ranges::find(data_->controllers, role, &Controller::role);
    return found != data_->controllers.end() ? *found : at_rest;
}

std::optional<Pose> Frame::head() const {
    const Motion* head = motion_of(devices(), Role::head);
    return head != nullptr ? std::optional(rig().to_world(head->pose)) : std::nullopt;
}

std::optional<Ray> Frame::aim(Hand hand) const {
    const Device* device = find_device(devices(), role_of(hand));
    return device != nullptr && device->aim ? std::optional(rig().ray(*device->aim)) : std::nullopt;
}

std::optional<Ray> Frame::gaze() const {
    const Motion* head = motion_of(devices(), Role::head);
    return head != nullptr ? std::optional(rig().ray(head->pose)) : std::nullopt;
}

std::optional<Listener> Frame::listener() const {
    const Motion* head = motion_of(devices(), Role::head);
    return head != nullptr ? std::optional(rig().listener(*head)) : std::nullopt;
}

const Stereo* Frame::stereo(const SceneLayer& layer) const {
    const auto found = std::ranges::find(data_->pictures, &layer, &ScenePicture::source);
    return found != data_->pictures.end() ? &found->stereo : nullptr;
}

const Stereo* Frame::stereo() const {
    const auto& pictures = data_->pictures;
    return !pictures.empty() && pictures.front().source == data_->bottom_scene ? &pictures.front().stereo : nullptr;
}

std::span<const View> Frame::views() const {
    const Stereo* bottom = stereo();
    return bottom != nullptr ? std::span<const View>(bottom->views) : std::span<const View>();
}

Result<> Frame::mirror(const Texture& target, MirrorEyes eyes) const {
    if (!loop_) return moved_from();
    if (data_->stage == FrameData::Stage::submitted) {
        return fail(ErrorCode::call_order,
                    "mirror a frame before it is submitted; after that its images are the runtime's");
    }
    if (!target || &target->device() != loop_->graphics().get()) {
        return fail(ErrorCode::invalid_argument, "the mirror's image must be on the session's own graphics device");
    }
    return loop_->mirror(*data_, *target, eyes);
}

Result<> Frame::submit() { return loop_ ? loop_->submit(*data_, true) : moved_from(); }

const Graphics& Frame::graphics() const { return loop_->graphics(); }

}  // namespace vergence
