#pragma once

#include <functional>
#include <string_view>

#include <vergence/error.hpp>

namespace vergence {

enum class LogLevel { info, warning };

using LogSink = std::function<void(LogLevel, std::string_view message)>;

/// What is worth saying, and is no call's result, goes to the sink. With none, warnings go to standard error.
///
/// The sink runs on one thread at a time: the one that has something to say, unless another is in the sink already. It
/// may use Vergence; what that logs in turn goes to standard error. Once this returns, the old sink is not running.
void set_log_sink(LogSink sink);

void log(LogLevel level, std::string_view message);

/// Logs a failure as a warning.
void warn_if_failed(const Result<>& result);

}  // namespace vergence
