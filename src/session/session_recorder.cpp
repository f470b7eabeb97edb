#include "session/session_recorder.hpp"

#include <exception>
#include <utility>

#include <vergence/log.hpp>

namespace vergence::detail {

Result<> SessionRecorder::start(const std::filesystem::path& file) {
    const std::scoped_lock lock(mutex_);
    auto opened = Recorder::open(file);
    if (!opened) return fail(opened.error());
    std::ignore = stop();
    masks_revision_ = 0;
    recorder_ = std::move(*opened);
    return {};
}

void SessionRecorder::close() {
    const std::scoped_lock lock(mutex_);
    if (std::uncaught_exceptions() > 0) recorder_.reset();  // The file knows whether the exception is newer than it.
    finish();
}

void SessionRecorder::finish() {
    const std::scoped_lock lock(mutex_);
    if (!recorder_) return;
    outcome_ = std::exchange(recorder_, std::nullopt)->finish();
    warn_if_failed(outcome_);
}

Result<> SessionRecorder::stop() {
    const std::scoped_lock lock(mutex_);
    finish();
    return std::exchange(outcome_, {});
}

void SessionRecorder::write(RuntimeConnection& connection) {
    if (const std::scoped_lock lock(mutex_); !recorder_) return;
    // With no lock held, since a frozen runtime must not keep another thread from stopping the recording.
    const auto* const masks = connection.snapshot().should_render ? &connection.masks() : nullptr;

    const std::scoped_lock lock(mutex_);
    const bool are_new = masks != nullptr && std::exchange(masks_revision_, masks->revision) != masks->revision;
    if (recorder_ && !recorder_->write(connection.snapshot(), connection.info(), are_new ? &masks->triangles : nullptr))
        finish();  // It gives the write's failure.
}

}  // namespace vergence::detail
