#include "runtime/openxr/openxr_runtime.hpp"
#include "session/session_state.hpp"

namespace vergence::openxr {

std::optional<Handles> handles(const Session& session) {
    return detail::openxr::handles_of(session.state_->loop->connection().runtime());
}

std::optional<XrTime> runtime_time(const Session& session, Time time) {
    return detail::openxr::time_on(session.state_->loop->connection().runtime(), time);
}

}  // namespace vergence::openxr
