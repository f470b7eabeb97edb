#pragma once

#include <filesystem>
#include <string_view>

#include <vergence/error.hpp>

namespace vergence::detail {

/// Where a recording goes. A file that already holds something stays as it is until the new recording has ended well:
/// meanwhile, and for good if it does not, the new one is in `FILE.part-1`, or the next number that is free.
class RecordingFile {
public:
    static Result<RecordingFile> open(const std::filesystem::path& file);

    RecordingFile(RecordingFile&& other) noexcept;
    RecordingFile& operator=(RecordingFile&& other) noexcept;

    /// Replaces the earlier file, unless a write has failed, nothing was written, or an exception is under way.
    ~RecordingFile();

    /// The bytes reach the system before this returns.
    Result<> append(std::string_view bytes);

private:
    RecordingFile() = default;
    void replace_earlier() const;

    std::filesystem::path written_;
    std::filesystem::path earlier_;  ///< Empty if there is none to replace.
    int descriptor_ = -1;
    bool is_empty_ = true;
    bool has_failed_ = false;
};

}  // namespace vergence::detail
