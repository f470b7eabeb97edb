#pragma once

#include <functional>
#include <string_view>

#include <vergence/error.hpp>

namespace vergence {

enum class LogLevel { info, warning };

using LogSink = std::function<void(LogLevel, std::string_view message)>;

/// Vergence prints nothing. What is worth saying, and is no call's result, goes here; by default, nowhere.
/// The sink runs on the thread that has something to say, and must not call into a session.
void set_log_sink(LogSink sink);

void log(LogLevel level, std::string_view message);

/// Logs a failure as a warning.
void warn_if_failed(const Result<>& result);

}  // namespace vergence
