#pragma once

#include <filesystem>
#include <mutex>
#include <optional>

#include "recording/recorder.hpp"
#include "runtime/runtime_connection.hpp"

namespace vergence::detail {

/// A session's recording, from its start until somebody has been told how it ended. Any thread may call it.
class SessionRecorder {
public:
    /// A recording that is under way is finished, unless the new one cannot start.
    Result<> start(const std::filesystem::path& file);
    Result<> stop();
    /// At the session's end. A recording that an exception ends stays a draft, and replaces no earlier file.
    void close();

    /// A failure ends the recording, with a warning.
    void write(RuntimeConnection& connection);

private:
    /// A failure is logged, and kept for `stop`.
    void finish();

    std::recursive_mutex mutex_;
    std::optional<Recorder> recorder_;
    std::uint64_t masks_revision_ = 0;
    Result<> outcome_;
};

}  // namespace vergence::detail
