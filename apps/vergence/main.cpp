#include <new>

#include <vergence/log.hpp>

#include "command/options.hpp"
#include "command/process.hpp"
#include "command/setup.hpp"
#include "command/verbs.hpp"

namespace {

using command::Status;

Status run(const command::Options& options) {
    // The OpenXR loader would print several lines of its own for each missing runtime. Ours says it in one.
    command::set_default_variable("XR_LOADER_DEBUG", "none");
    const std::string script = options.script.string() + ':';
    const std::string settings = command::settings_file(options).string() + ':';
    vergence::set_log_sink([script, settings](vergence::LogLevel, std::string_view message) {
        command::tell(message, message.starts_with(script) || message.starts_with(settings));
    });

    switch (options.verb) {
    case command::Verb::info: return command::info(options);
    case command::Verb::input: return command::input(options);
    case command::Verb::view: return command::view(options);
    }
    return Status::failed;
}

}  // namespace

int main(int argc, char** argv) {
    command::guard_standard_streams();
    try {
        const auto parsed = command::parse_options(argc, argv);
        const auto* options = std::get_if<command::Options>(&parsed);
        return static_cast<int>(options != nullptr ? run(*options) : std::get<Status>(parsed));
    } catch (const command::Failure& failure) {
        command::tell(failure.what(), failure.code == vergence::ErrorCode::bad_file);
    } catch (const std::bad_alloc&) {
        command::tell("out of memory");
    } catch (const std::exception& error) {
        command::tell(error.what());
    }
    return static_cast<int>(Status::failed);
}
