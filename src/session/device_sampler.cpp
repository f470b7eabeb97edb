#include "session/device_sampler.hpp"

#include "base/call_scope.hpp"
#include "runtime/idle_pace.hpp"

namespace vergence::detail {
namespace {

/// No runtime predicts this far, or remembers longer.
constexpr Duration farthest_lookup = std::chrono::seconds(1);

}  // namespace

DeviceSampler::DeviceSampler(std::shared_ptr<RuntimeConnection> connection)
    : connection_(std::move(connection)),
      is_stepped_(connection_->info().capabilities.stepped_clock),
      read_at_(is_stepped_ ? Time{} : steady_now()) {}

void DeviceSampler::publish(const FrameData& frame) {
    const std::scoped_lock lock(mutex_);
    for (Latest& latest : latest_) latest.device.reset();
    for (const Device& device : frame.devices) {
        if (device.connected && device.role != Role::none)
            latest_[static_cast<std::size_t>(device.role)].device = device.id;
    }
    for (const Controller& controller : frame.controllers)
        latest_[static_cast<std::size_t>(controller.role())].controls = controller;
    from_standing_ = inverse(frame.origin);
    if (is_stepped_) {
        read_at_ = frame.display_time;
    } else if (!frame.controllers.empty() && connection_->has_fresh_controls()) {
        read_at_ = steady_now();
    }
    focused_ = frame.focused;
    recenterings_ = frame.recenterings;
}

void DeviceSampler::close() {
    const std::scoped_lock lock(mutex_);
    latest_ = {};
    focused_ = false;
}

Time DeviceSampler::now() const {
    if (!is_stepped_) return steady_now();
    const std::scoped_lock lock(mutex_);
    return read_at_;
}

Sample DeviceSampler::sample(Role role, Time time) const {
    std::unique_lock lock(mutex_);
    const Time present = is_stepped_ ? read_at_ : steady_now();
    const Latest& latest = latest_[static_cast<std::size_t>(role)];
    Sample sample{.controls = latest.controls.settled(),
                  .controls_age = present - read_at_,
                  .focused = focused_,
                  .recenterings = recenterings_,
                  .time = time};
    const std::optional<DeviceId> device = latest.device;
    const Pose from_standing = from_standing_;
    lock.unlock();

    if (!device || time < present - farthest_lookup || time > present + farthest_lookup) return sample;
    const CallScope scope;  // The runtime may log.
    connection_->if_connected([&](Runtime& runtime) {
        if (const auto located = runtime.locate(*device, time)) {
            sample.motion = from_standing * located->motion;
            sample.measured = located->tracked;
        }
    });
    return sample;
}

}  // namespace vergence::detail
