#include <algorithm>

#include <vergence/frame.hpp>

#include "base/call_scope.hpp"
#include "session/presenter.hpp"

namespace vergence {

using namespace detail;

namespace {

const Motion* motion_of(std::span<const Device> devices, Role role) {
    const Device* device = find_device(devices, role);
    return device != nullptr && device->motion ? &*device->motion : nullptr;
}

/// With no layer, the bottom one's. Null if it has nothing to draw.
const ScenePicture* picture_of(const FrameData& data, const SceneLayer* layer) {
    const auto found = std::ranges::find_if(data.pictures, [layer](const ScenePicture& picture) {
        return layer != nullptr ? picture.source == layer : picture.is_bottom;
    });
    return found != data.pictures.end() && data.status != FrameData::Status::overtaken ? &*found : nullptr;
}

const Stereo* wide_of(const ScenePicture* picture) { return picture != nullptr ? &picture->stereo : nullptr; }
const Stereo* narrow_of(const ScenePicture* picture) {
    return picture != nullptr && picture->narrow ? &*picture->narrow : nullptr;
}

Result<> moved_from() { return fail(ErrorCode::call_order, "this frame was moved elsewhere"); }

}  // namespace

Frame::Frame(std::shared_ptr<FrameData> data) : data_(std::move(data)) {}
Frame::Frame(Frame&& other) noexcept = default;

Frame& Frame::operator=(Frame&& other) noexcept {
    Frame taken(std::move(other));
    std::swap(data_, taken.data_);
    return *this;
}

Frame::~Frame() {
    if (!data_) return;
    const CallScope scope;
    if (data_->status == FrameData::Status::open) {
        // Dropping one where it cannot be submitted is no fault: the next frame takes its place.
        const Result<> sent = data_->presenter->submit(*data_, false);
        if (!sent && sent.error().code != ErrorCode::call_order) warn_if_failed(sent);
    }
    data_->is_handed_out = false;
}

const FrameData& Frame::data() const {
    static const auto* const empty = new FrameData;
    return data_ ? *data_ : *empty;
}

std::uint64_t Frame::index() const { return data().index; }
Time Frame::display_time() const { return data().display_time; }
Duration Frame::delta() const { return data().delta; }
std::optional<bool> Frame::user_present() const { return data().user_present; }
bool Frame::focused() const { return data().focused; }
std::span<const SessionEvent> Frame::events() const { return data().events; }
std::span<const TransitionEvent> Frame::transition_events() const { return data().transition_events; }
std::span<const Device> Frame::devices() const { return data().devices; }
const Rig& Frame::rig() const { return data().rig; }

std::optional<WorldMotion> Frame::motion(Role role) const {
    const Motion* motion = motion_of(devices(), role);
    return motion != nullptr ? std::optional(rig().to_world(*motion)) : std::nullopt;
}

std::span<const InputEvent> Frame::input_events() const { return data().input_events; }

Sample Frame::sample(Role role) const {
    const Device* const device = find_device(devices(), role);
    return {.motion = device != nullptr ? device->motion : std::nullopt,
            .measured = device != nullptr && device->tracked,
            .controls = controller(role).settled(),
            .focused = focused(),
            .recenterings = data().recenterings,
            .time = display_time()};
}

const HandJoints* Frame::joints(Hand hand) const { return data().joints()[hand]; }

const TriangleMesh& Frame::hand_mesh() const {
    static const auto* const empty = new TriangleMesh;
    return data_ ? data_->hand_model.mesh(data_->user()) : *empty;
}

const Controller& Frame::controller(Role role) const {
    static const Controller at_rest;
    const auto found = std::ranges::find(data().controllers, role, &Controller::role);
    return found != data().controllers.end() ? *found : at_rest;
}

std::optional<Pose> Frame::head() const {
    const Motion* head = motion_of(devices(), Role::head);
    return head != nullptr ? std::optional(rig().to_world(head->pose)) : std::nullopt;
}

std::optional<Ray> Frame::aim(Hand hand) const {
    const Device* device = find_device(devices(), role_of(hand));
    return device != nullptr && device->aim ? std::optional(rig().ray(*device->aim)) : std::nullopt;
}

std::optional<Pose> Frame::palm(Hand hand) const {
    const Device* device = find_device(devices(), role_of(hand));
    return device != nullptr && device->palm ? std::optional(rig().to_world(*device->palm)) : std::nullopt;
}

std::optional<Ray> Frame::eye_gaze() const {
    return data().eye_gaze ? std::optional(rig().ray(*data().eye_gaze)) : std::nullopt;
}

std::optional<Ray> Frame::gaze() const {
    const Motion* head = motion_of(devices(), Role::head);
    return head != nullptr ? std::optional(rig().ray(head->pose)) : std::nullopt;
}

std::optional<Listener> Frame::listener() const {
    const Motion* head = motion_of(devices(), Role::head);
    return head != nullptr ? std::optional(rig().listener(*head)) : std::nullopt;
}

const Stereo* Frame::stereo() const { return wide_of(picture_of(data(), nullptr)); }
const Stereo* Frame::stereo(const SceneLayer& layer) const { return wide_of(picture_of(data(), &layer)); }
const Stereo* Frame::narrow_stereo() const { return narrow_of(picture_of(data(), nullptr)); }
const Stereo* Frame::narrow_stereo(const SceneLayer& layer) const { return narrow_of(picture_of(data(), &layer)); }

std::span<const View> Frame::views() const {
    const ScenePicture* const bottom = picture_of(data(), nullptr);
    return bottom != nullptr ? bottom->views() : std::span<const View>();
}

Result<> Frame::copy_into(const View& view, const Texture& picture) const {
    if (!data_) return moved_from();
    const CallScope scope;
    return data_->presenter->copy_into(*data_, view, picture);
}

Result<> Frame::copy_into(const View& view, const PixelView& picture) const {
    if (!data_) return moved_from();
    const CallScope scope;
    return data_->presenter->copy_into(*data_, view, picture);
}

Graphics Frame::graphics() const { return data_ ? data_->presenter->graphics() : nullptr; }

Result<> Frame::refresh_views() {
    if (!data_) return moved_from();
    if (data_->status == FrameData::Status::submitted)
        return fail(ErrorCode::call_order, "refresh a frame's views before it is drawn and submitted");
    const CallScope scope;
    data_->presenter->refresh_views(*data_);
    return {};
}

Result<> Frame::mirror(const Texture& target, MirrorEyes eyes) const {
    if (!data_) return moved_from();
    if (data_->status == FrameData::Status::submitted) {
        return fail(ErrorCode::call_order,
                    "mirror a frame before it is submitted; after that its images are the runtime's");
    }
    if (!target) return fail(ErrorCode::invalid_argument, "the mirror needs an image to draw into");
    const CallScope scope;
    return data_->presenter->mirror(*data_, *target, eyes);
}

Result<> Frame::submit() {
    if (!data_) return moved_from();
    const CallScope scope;
    const auto held = data_;  // A callback may destroy this.
    return held->presenter->submit(*held, true);
}

}  // namespace vergence
