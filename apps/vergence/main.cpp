#include <new>

#include <vergence/log.hpp>

#include "cli/options.hpp"
#include "cli/process.hpp"
#include "cli/setup.hpp"
#include "cli/verbs.hpp"
#include "viewer/view.hpp"

namespace {

using cli::Status;

Status run(const cli::Options& options) {
    // The OpenXR loader would print several lines of its own for each missing runtime. Ours says it in one.
    cli::set_default_variable("XR_LOADER_DEBUG", "none");
    const std::string script = options.script.string() + ':';
    const std::string settings = cli::settings_file(options).string() + ':';
    vergence::set_log_sink([script, settings](vergence::LogLevel, std::string_view message) {
        cli::tell(message, message.starts_with(script) || message.starts_with(settings));
    });

    switch (options.verb) {
    case cli::Verb::info: return cli::info(options);
    case cli::Verb::input: return cli::input(options);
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
        return static_cast<int>(options != nullptr ? run(*options) : std::get<Status>(parsed));
    } catch (const cli::Failure& failure) {
        cli::tell(failure.what(), failure.code == vergence::ErrorCode::bad_file);
    } catch (const std::bad_alloc&) {
        cli::tell("out of memory");
    } catch (const std::exception& error) {
        cli::tell(error.what());
    }
    return static_cast<int>(Status::failed);
}
