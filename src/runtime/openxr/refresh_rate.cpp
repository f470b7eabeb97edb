#include "runtime/openxr/refresh_rate.hpp"

#include <algorithm>
#include <cmath>

namespace vergence::detail::openxr {
namespace {

bool is_rate(float hertz) { return hertz > 0.0F && std::isfinite(hertz); }

}  // namespace

Result<> RefreshRate::open(const Instance& instance, XrSession session) {
    if (!instance.has(extension)) return {};
    float hertz = 0.0F;
    VERGENCE_TRY(only_loss(instance.call<PFN_xrGetDisplayRefreshRateFB>("xrGetDisplayRefreshRateFB", session, &hertz)));
    if (is_rate(hertz)) told_ = hertz;

    const auto offered = VERGENCE_XR_FUNCTION(instance, xrEnumerateDisplayRefreshRatesFB).and_then([&](auto get) {
        return enumerate("xrEnumerateDisplayRefreshRatesFB", 0.0F, [&](auto... list) { return get(session, list...); });
    });
    VERGENCE_TRY(only_loss(store(offered, choices_)));
    std::erase_if(choices_, std::not_fn(is_rate));
    std::ranges::sort(choices_);
    return {};
}

Result<> RefreshRate::request(const Instance& instance, XrSession session, std::optional<float> hertz) {
    if (hertz == std::exchange(requested_, hertz)) return {};
    VERGENCE_XR_EXT(instance, xrRequestDisplayRefreshRateFB, session, hertz.value_or(0.0F));
    return {};
}

/// A slow program is given a multiple of the display's period, which is passed over.
void RefreshRate::note_period(Seconds period) {
    if (period <= Seconds::zero()) return;
    const float refreshes = period.count() * paced_.value_or(0.0F);
    const bool throttled = refreshes > 1.5F && std::abs(refreshes / std::round(refreshes) - 1.0F) < 0.05F;
    if (!throttled) paced_ = 1.0F / period.count();
}

}  // namespace vergence::detail::openxr
