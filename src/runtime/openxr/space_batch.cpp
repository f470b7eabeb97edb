#include "runtime/openxr/space_batch.hpp"

#include <algorithm>

namespace vergence::detail::openxr {

void SpaceBatch::open(const Instance& instance, XrSession session) {
    session_ = session;
    if (instance.has(locate_spaces_extension))
        locate_ = instance.function<LocateSpaces>("xrLocateSpacesKHR").value_or(nullptr);
}

void SpaceBatch::clear() {
    spaces_.clear();
    fetched_for_.reset();
}

void SpaceBatch::add(XrSpace space) {
    if (space != XR_NULL_HANDLE) spaces_.push_back(space);
}

Result<> SpaceBatch::fetch(XrSpace base, XrTime time) {
    if (locate_ == nullptr) return {};
    const auto count = static_cast<std::uint32_t>(spaces_.size());
    locations_.assign(count, {});
    velocities_.assign(count, {});
    const SpacesLocateInfo info{.base = base, .time = time, .count = count, .spaces = spaces_.data()};
    SpaceVelocities velocities{.count = count, .velocities = velocities_.data()};
    SpaceLocations locations{.next = &velocities, .count = count, .locations = locations_.data()};
    Result<> located = check(locate_(session_, &info, &locations), "xrLocateSpacesKHR");
    if (located) fetched_for_ = time;
    return only_loss(std::move(located));
}

bool SpaceBatch::find(XrSpace space, XrTime time, XrSpaceLocation& location, XrSpaceVelocity& rates) const {
    const auto index = static_cast<std::size_t>(std::ranges::find(spaces_, space) - spaces_.begin());
    if (fetched_for_ != time || index == spaces_.size()) return false;
    location.locationFlags = locations_[index].flags;
    location.pose = locations_[index].pose;
    rates.velocityFlags = velocities_[index].flags;
    rates.linearVelocity = velocities_[index].linear;
    rates.angularVelocity = velocities_[index].angular;
    return true;
}

}  // namespace vergence::detail::openxr
