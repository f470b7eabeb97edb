#include "platform/atomic_file.hpp"

#include <exception>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include <vergence/log.hpp>
#include <vergence/output_file.hpp>
#include <vergence/utf8.hpp>

#include "base/text_file.hpp"
#include "platform/clock.hpp"
#include "platform/file_handle.hpp"

namespace vergence {

using namespace detail;

namespace {

namespace fs = std::filesystem;

/// Where a name leads after its links, even if nothing is there yet.
struct Target {
    explicit Target(fs::path file) : path(std::move(file)) {
        constexpr int most_links = 40;
        std::error_code ignored;
        for (int links = 0; links < most_links && fs::is_symlink(path, ignored) && !names_open_stream(path); ++links) {
            path = path.parent_path() / fs::read_symlink(path, ignored);
        }
        status =
            names_open_stream(path) ? fs::file_status(fs::file_type::character) : fs::symlink_status(path, ignored);
        // The program may change its working folder before the file is finished.
        if (fs::path full = fs::absolute(path, ignored); !full.empty()) path = std::move(full);
    }

    bool exists() const { return fs::exists(status); }
    bool is_special() const { return exists() && !fs::is_regular_file(status); }

    fs::path numbered(std::string_view suffix, int number) const {
        return fs::path(path).concat(suffix).concat(std::to_string(number));
    }

    fs::path path;
    fs::file_status status;
};

/// Writes to a target directly, or to a draft beside it that `commit` renames.
class Writer {
public:
    explicit Writer(Target target) : target_(std::move(target)) {}

    /// Without `always_draft`, there is a draft only if the target has contents to lose.
    std::error_code open(bool always_draft) {
        if (!target_.exists()) return always_draft ? create_draft() : create(target_.path);
        if (const auto error = handle_.open(target_.path)) return error;  // A read-only file is not replaced.
        std::error_code ignored;
        if (target_.is_special() || (!always_draft && fs::is_empty(target_.path, ignored))) return {};
        std::ignore = handle_.close();
        return create_draft();
    }

    std::error_code write(std::string_view bytes) const { return handle_.write(bytes); }

    std::error_code commit() {
        if (!has_draft()) return handle_.close();
        std::error_code error = handle_.sync();
        if (!error) error = handle_.close();  // Windows does not rename an open file.
        if (error) return error;

        // On Windows, a virus scanner or the indexer may hold a new file for a moment.
        for (int tries = 1;; ++tries) {
            fs::rename(created_, target_.path, error);
            if (error != std::errc::permission_denied || tries == 5) return error;
            detail::sleep_for(std::chrono::milliseconds(20));
        }
    }

    /// Removes the file that `open` made, if any.
    void discard() {
        std::ignore = handle_.close();
        std::error_code ignored;
        if (!created_.empty()) fs::remove(created_, ignored);
    }

    bool has_draft() const { return !created_.empty() && created_ != target_.path; }
    const fs::path& draft() const { return created_; }

private:
    std::error_code create(const fs::path& file) {
        const auto permissions = target_.exists() ? std::optional(target_.status.permissions()) : std::nullopt;
        const std::error_code error = handle_.create(file, permissions);
        if (!error) created_ = file;
        return error;
    }

    std::error_code create_draft() {
        for (int number = 1;; ++number) {
            const std::error_code error = create(target_.numbered(".part-", number));
            if (error != std::errc::file_exists) return error;
        }
    }

    Target target_;
    FileHandle handle_;
    fs::path created_;
};

std::error_code write_whole(Target target, std::string_view bytes) {
    Writer writer(std::move(target));
    std::error_code error = writer.open(true);
    if (!error) error = writer.write(bytes);
    if (!error) error = writer.commit();
    if (error) writer.discard();
    return error;
}

Error cannot_write(const fs::path& file, std::error_code error) {
    return file_error(file, 0, "cannot write: " + error.message());
}

Error not_plain(const fs::path& file) { return file_error(file, 0, "this is not a plain file"); }

}  // namespace

std::optional<fs::path> resolve_output(const fs::path& name) {
    Target target(name);
    if (target.is_special() && !fs::is_directory(target.status)) return std::nullopt;
    return std::move(target.path);
}

Result<> write_file(const fs::path& file, std::string_view bytes) {
    const std::error_code error = write_whole(Target(file), bytes);
    return error ? fail(cannot_write(file, error)) : Result<>{};
}

Result<> detail::replace_file(const fs::path& file, std::string_view bytes) {
    const Target target(file);
    if (target.is_special()) return fail(not_plain(file));
    std::error_code error;
    fs::create_directories(target.path.parent_path(), error);
    if (!error) error = write_whole(target, bytes);
    return error ? fail(file_error(file, 0, "it cannot be saved: " + error.message())) : Result<>{};
}

Result<fs::path> detail::keep_aside(const fs::path& file) {
    const Target target(file);
    if (target.is_special()) return fail(not_plain(file));
    std::error_code error;
    fs::path aside;
    for (int number = 1; aside.empty() || fs::exists(fs::symlink_status(aside, error)); ++number) {
        aside = target.numbered(".kept-", number);
    }
    fs::rename(target.path, aside, error);
    if (error) return fail(file_error(file, 0, "it cannot be kept aside: " + error.message()));
    return aside;
}

struct OutputFile::State {
    explicit State(const fs::path& file) : name(file), writer(Target(file)) {}

    Result<> outcome() const {
        if (!error) return {};
        if (!writer.has_draft()) return fail(cannot_write(name, error));
        Error failure = cannot_write(writer.draft(), error);
        failure.message += "; " + to_utf8(name) + " stays as it was";
        return fail(std::move(failure));
    }

    fs::path name;
    Writer writer;
    std::error_code error;  ///< The first.
    bool is_empty = true;
    int exceptions_at_start = std::uncaught_exceptions();
};

Result<OutputFile> OutputFile::open(const fs::path& file) {
    auto state = std::make_unique<State>(file);
    if (const std::error_code error = state->writer.open(false)) return fail(cannot_write(file, error));
    return OutputFile(std::move(state));
}

OutputFile::OutputFile(std::unique_ptr<State> state) : state_(std::move(state)) {}

OutputFile::OutputFile(OutputFile&& other) noexcept = default;

OutputFile& OutputFile::operator=(OutputFile&& other) noexcept {
    OutputFile taken(std::move(other));
    state_.swap(taken.state_);
    return *this;
}

OutputFile::~OutputFile() {
    if (!state_) return;
    if (state_->is_empty) {
        state_->writer.discard();
    } else if (!state_->error && std::uncaught_exceptions() <= state_->exceptions_at_start) {
        warn_if_failed(finish());
    }
}

Result<> OutputFile::write(std::string_view bytes) {
    if (!state_) return fail(ErrorCode::call_order, "the file has been finished, or moved from");
    if (!state_->error) state_->error = state_->writer.write(bytes);
    state_->is_empty = state_->is_empty && (bytes.empty() || state_->error);
    return state_->outcome();
}

Result<> OutputFile::finish() {
    const std::unique_ptr<State> state = std::move(state_);
    if (!state) return {};
    if (state->is_empty) {
        state->writer.discard();
    } else if (!state->error) {
        state->error = state->writer.commit();
    }
    return state->outcome();
}

}  // namespace vergence
