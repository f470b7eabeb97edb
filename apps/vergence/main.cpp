#include <algorithm>
#include <new>
#include <string>
#include <vector>

#include <vergence/log.hpp>
#include <vergence/output_file.hpp>
#include <vergence/utf8.hpp>

#include "check/check.hpp"
#include "cli/options.hpp"
#include "cli/setup.hpp"
#include "cli/verbs.hpp"
#include "platform/process.hpp"
#include "viewer/view.hpp"

namespace {

using cli::Status;

/// How the library's messages about this run's files begin.
std::vector<std::string> logged_files(const cli::Options& options) {
    const std::filesystem::path record = vergence::resolve_output(options.record).value_or(options.record);
    return {vergence::to_utf8(options.script) + ':', vergence::to_utf8(cli::settings_file(options)) + ':',
            vergence::to_utf8(options.record) + ':', vergence::to_utf8(record) + ".part-"};
}

Status carry_out(const cli::Options& options) {
    // The OpenXR loader would print several lines of its own for each missing runtime. Ours says it in one.
    if (options.verb != cli::Verb::run) cli::set_default_variable("XR_LOADER_DEBUG", "none");
    vergence::set_log_sink([files = logged_files(options)](vergence::LogLevel, std::string_view message) {
        cli::tell(message,
                  std::ranges::any_of(files, [&](const std::string& file) { return message.starts_with(file); }));
    });

    switch (options.verb) {
    case cli::Verb::info: return cli::info(options);
    case cli::Verb::input: return cli::input(options);
    case cli::Verb::check: return check::check(options);
    case cli::Verb::run: return cli::run(options);
    case cli::Verb::view: return viewer::view(options);
    }
    return Status::failed;
}

}  // namespace

int main(int argc, char** argv) {
    cli::guard_standard_streams();
    try {
        const auto parsed = cli::parse_options(argc, argv);
        const auto* options = std::get_if<cli::Options>(&parsed);
        return static_cast<int>(options != nullptr ? carry_out(*options) : std::get<Status>(parsed));
    } catch (const cli::Failure& failure) {
        cli::tell(failure.what(), failure.code == vergence::ErrorCode::bad_file);
    } catch (const std::bad_alloc&) {
        cli::tell("out of memory");
    } catch (const std::exception& error) {
        cli::tell(error.what());
    }
    return static_cast<int>(Status::failed);
}
