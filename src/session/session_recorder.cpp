#include "session/session_recorder.hpp"

#include <utility>

#include <vergence/log.hpp>

#include "base/try.hpp"

namespace vergence::detail {

Result<> SessionRecorder::start(const std::filesystem::path& file) {
    if (recorder_) warn_if_failed(stop());
    outcome_ = {};
    masks_revision_ = 0;
    return store(Recorder::open(file), recorder_);
}

Result<> SessionRecorder::stop() {
    if (recorder_) outcome_ = std::exchange(recorder_, std::nullopt)->finish();
    return std::exchange(outcome_, {});
}

void SessionRecorder::write(RuntimeConnection& connection) {
    if (!recorder_) return;
    const auto* const masks = connection.snapshot().should_render ? &connection.masks() : nullptr;
    const bool are_new = masks != nullptr && std::exchange(masks_revision_, masks->revision) != masks->revision;
    const Result<> written =
        recorder_->write(connection.snapshot(), connection.info(), are_new ? &masks->triangles : nullptr);
    if (written) return;
    warn_if_failed(written);
    outcome_ = stop().and_then([&] { return written; });
}

}  // namespace vergence::detail
