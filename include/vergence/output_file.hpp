#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include <vergence/error.hpp>

/// Writing files without losing the ones that they replace. A symbolic link is followed, and stays a link. A pipe, a
/// device or a name such as `/dev/stdout` is written directly.
namespace vergence {

/// The absolute path of the file that writing to `name` would make or replace. Absent for what is written directly.
std::optional<std::filesystem::path> resolve_output(const std::filesystem::path& name);

/// Afterwards the file has all of `bytes` or is as it was, even if the disk fills or the program is killed.
[[nodiscard]] Result<> write_file(const std::filesystem::path& file, std::string_view bytes);

/// A file that is written bit by bit, such as a log. If one with contents is there already, it stays as it is until
/// `finish` succeeds. Until then, and for good after a failure, the new one is `FILE.part-1`, or the next free number.
class OutputFile {
public:
    [[nodiscard]] static Result<OutputFile> open(const std::filesystem::path& file);

    OutputFile(OutputFile&& other) noexcept;
    OutputFile& operator=(OutputFile&& other) noexcept;

    /// Finishes it and logs a failure as a warning. During an exception, the earlier file is not replaced.
    ~OutputFile();

    /// The bytes reach the system before this returns. After a failure, nothing more is written.
    [[nodiscard]] Result<> write(std::string_view bytes);

    /// Closes it and replaces the earlier file, or gives the first failure. If nothing was written, nothing changes.
    [[nodiscard]] Result<> finish();

private:
    struct State;
    explicit OutputFile(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace vergence
