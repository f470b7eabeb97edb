#include <condition_variable>
#include <cstdio>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

#include <vergence/log.hpp>

#include "base/call_scope.hpp"

namespace vergence {
namespace {

/// One thread at a time runs the sink, and takes along what others say meanwhile. So none waits for another's sink.
struct Log {
    std::mutex mutex;
    std::condition_variable sink_returned;
    std::shared_ptr<const LogSink> sink;
    std::thread::id delivering;
    std::deque<std::pair<LogLevel, std::string>> waiting;
};

Log& the_log() {
    static auto* const log = new Log;  // Never destroyed, since a program's global session may log at exit.
    return *log;
}

void print(LogLevel level, std::string_view message) {
    if (level != LogLevel::warning) return;
    std::fprintf(stderr, "vergence: %.*s\n", static_cast<int>(message.size()), message.data());
    std::fflush(stderr);  // Windows buffers it when it goes to a file.
}

void deliver(const LogSink* sink, LogLevel level, std::string_view message) {
    try {
        sink != nullptr ? (*sink)(level, message) : print(level, message);
    } catch (...) {
        print(level, message);
        print(LogLevel::warning, "the log sink threw an exception: " + detail::describe(std::current_exception()));
    }
}

}  // namespace

void set_log_sink(LogSink sink) {
    auto replacement = sink ? std::make_shared<const LogSink>(std::move(sink)) : nullptr;
    Log& log = the_log();
    std::unique_lock lock(log.mutex);
    log.sink.swap(replacement);
    if (log.delivering == std::this_thread::get_id()) return;
    log.sink_returned.wait(lock, [&] { return replacement.use_count() <= 1; });
}

void log(LogLevel level, std::string_view message) {
    if (detail::CallScope::hold_message(level, message)) return;
    Log& log = the_log();
    std::unique_lock lock(log.mutex);
    if (log.delivering == std::this_thread::get_id()) return print(level, message);
    log.waiting.emplace_back(level, message);
    if (log.delivering != std::thread::id()) return;

    log.delivering = std::this_thread::get_id();
    while (!log.waiting.empty()) {
        const auto next = std::move(log.waiting.front());
        log.waiting.pop_front();
        auto sink = log.sink;
        lock.unlock();
        deliver(sink.get(), next.first, next.second);
        sink.reset();
        lock.lock();
        log.sink_returned.notify_all();
    }
    log.delivering = {};
}

void warn_if_failed(const Result<>& result) {
    if (!result) log(LogLevel::warning, result.error().message);
}

}  // namespace vergence
