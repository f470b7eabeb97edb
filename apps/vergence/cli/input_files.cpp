#include "cli/input_files.hpp"

#include <vergence/utf8.hpp>

#include "cli/output.hpp"
#include "platform/process.hpp"

namespace cli {
namespace {

constexpr std::chrono::milliseconds check_period{250};

}  // namespace

void InputFiles::check(const Options& options) {
    must(check_writable(options.record));
    std::error_code ignored;
    // A pipe can be read only once.
    if (options.bindings.empty() || std::filesystem::is_fifo(options.bindings, ignored)) return;
    must(vergence::Input().load_bindings(options.bindings));
}

InputFiles::InputFiles(const Options& options, vergence::Session& session)
    : bindings_(options.bindings), session_(session) {
    loaded_ = saved_at();
    if (!bindings_.empty()) must(session.input().load_bindings(bindings_));
    if (!options.record.empty()) must(session.start_recording(options.record));
}

std::int64_t InputFiles::saved_at() const {
    std::error_code ignored;
    return std::filesystem::is_regular_file(bindings_, ignored) ? save_stamp(bindings_) : loaded_;
}

void InputFiles::watch() {
    if (bindings_.empty() || std::chrono::steady_clock::now() < next_check_) return;
    next_check_ = std::chrono::steady_clock::now() + check_period;
    const auto saved = saved_at();
    if (std::exchange(loaded_, saved) == saved) return;
    const auto loaded = session_.input().load_bindings(bindings_);
    tell(loaded ? vergence::to_utf8(bindings_) + ": loaded again"
                : loaded.error().message + "; keeping the bindings from before",
         true);
}

void InputFiles::finish(FailureLog& failures) {
    if (!session_.stop_recording()) failures.set_failed();  // The log has told why.
}

}  // namespace cli
