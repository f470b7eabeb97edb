#include "runtime/openxr/openxr_runtime.hpp"
#include "session/frame_loop.hpp"

namespace vergence::openxr {

std::optional<Handles> handles(const Session& session) {
    std::optional<Handles> found;
    session.loop().connection->if_connected([&](auto& runtime) { found = detail::openxr::handles_of(runtime); });
    return found;
}

std::optional<XrTime> runtime_time(const Session& session, Time time) {
    std::optional<XrTime> found;
    session.loop().connection->if_connected([&](auto& runtime) { found = detail::openxr::time_on(runtime, time); });
    return found;
}

}  // namespace vergence::openxr
