#include "check/report.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "cli/output.hpp"

namespace check {
namespace {

/// A runtime may say something new in every frame.
constexpr std::size_t most_messages = 100;

std::string_view name(Verdict verdict) {
    constexpr std::array names{"passed", "failed", "not offered", "skipped"};
    return names.at(static_cast<std::size_t>(verdict));
}

}  // namespace

void Report::describe(std::string key, std::string value) {
    const std::scoped_lock lock(mutex_);
    if (!value.empty()) system_.emplace_back(std::move(key), std::move(value));
}

void Report::add(std::string check, Finding finding) {
    const std::scoped_lock lock(mutex_);
    findings_.emplace_back(std::move(check), std::move(finding));
}

void Report::add_message(std::string_view message) {
    const std::scoped_lock lock(mutex_);
    if (messages_.size() < most_messages && std::ranges::count(messages_, message) == 0)
        messages_.emplace_back(message);
}

void Report::add_serial(std::string_view serial) {
    const std::scoped_lock lock(mutex_);
    scrubber_.add_serial(serial);
}

std::string Report::scrub(std::string_view text) const {
    const std::scoped_lock lock(mutex_);
    return scrubber_.scrub(text);
}

bool Report::has_failure() const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(findings_, [](const auto& each) { return each.second.verdict == Verdict::failed; });
}

std::string Report::as_text() const {
    const std::scoped_lock lock(mutex_);
    std::string text = "system\n";
    for (const auto& [key, value] : system_) text += fmt::format("  {:<24}{}\n", key, scrub(value));
    text += "checks\n";
    for (const auto& [check, finding] : findings_) {
        const std::string_view verdict = finding.verdict == Verdict::failed ? "FAILED" : name(finding.verdict);
        text +=
            fmt::format("  {:<24}{}{}{}\n", check, verdict, finding.detail.empty() ? "" : ": ", scrub(finding.detail));
    }
    if (!messages_.empty()) text += "messages\n";
    for (const std::string& message : messages_) text += fmt::format("  {}\n", scrub(message));
    return text + (has_failure() ? "A check failed.\n" : "No check failed.\n");
}

std::string Report::as_json() const {
    const std::scoped_lock lock(mutex_);
    const auto quoted = [this](std::string_view text) { return cli::json_string(scrub(text)); };
    std::string system;
    std::string checks;
    std::string messages;
    const auto append = [](std::string& list, const std::string& item) {
        list += (list.empty() ? "\n    " : ",\n    ") + item;
    };
    for (const auto& [key, value] : system_) append(system, fmt::format(R"("{}": {})", key, quoted(value)));
    for (const auto& [check, finding] : findings_) {
        append(checks, fmt::format(R"("{}": {{"result": "{}", "detail": {}}})", check, name(finding.verdict),
                                   quoted(finding.detail)));
    }
    for (const std::string& message : messages_) append(messages, quoted(message));
    return fmt::format(
        "{{\n  \"passed\": {},\n  \"system\": {{{}\n  }},\n  \"checks\": {{{}\n  }},\n  \"messages\": [{}\n  ]\n}}\n",
        !has_failure(), system, checks, messages);
}

}  // namespace check
