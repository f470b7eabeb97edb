#include <mutex>
#include <utility>

#include <vergence/log.hpp>

namespace vergence {
namespace {

std::mutex sink_mutex;
LogSink current_sink;

}  // namespace

void set_log_sink(LogSink sink) {
    const std::scoped_lock lock(sink_mutex);
    current_sink = std::move(sink);
}

void log(LogLevel level, std::string_view message) {
    const std::scoped_lock lock(sink_mutex);
    if (current_sink) current_sink(level, message);
}

void warn_if_failed(const Result<>& result) {
    if (!result) log(LogLevel::warning, result.error().message);
}

}  // namespace vergence
