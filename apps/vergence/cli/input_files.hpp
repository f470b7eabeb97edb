#pragma once

#include <cstdint>
#include <filesystem>

#include <vergence/session.hpp>

#include "cli/options.hpp"
#include "cli/setup.hpp"

namespace cli {

/// `--bindings` and `--record`, for a session's whole run.
class InputFiles {
public:
    /// Finds what is wrong with them before a session is opened.
    static void check(const Options& options);

    InputFiles(const Options& options, vergence::Session& session);

    /// Once a frame: loads the bindings again if they have been saved since.
    void watch();

    /// Ends the recording. One that failed, now or earlier, fails the run.
    void finish(FailureLog& failures);

private:
    std::int64_t saved_at() const;

    std::filesystem::path bindings_;
    vergence::Session& session_;
    std::int64_t loaded_ = 0;
    vergence::Time next_check_;
};

}  // namespace cli
