#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "check/scrubber.hpp"

namespace check {

enum class Verdict {
    passed,
    failed,
    not_offered,  ///< By the runtime.
    skipped,      ///< It could not be tried, as with no controller on.
};

struct Finding {
    Verdict verdict = Verdict::passed;
    std::string detail{};
};

inline Finding passed(std::string detail = {}) { return {Verdict::passed, std::move(detail)}; }
inline Finding failed(std::string why) { return {Verdict::failed, std::move(why)}; }
inline Finding not_offered() { return {Verdict::not_offered}; }
inline Finding skipped(std::string why) { return {Verdict::skipped, std::move(why)}; }

/// What is printed at the end. It is scrubbed only then, since a message may name a device before that is seen.
/// Any thread may use it.
class Report {
public:
    void describe(std::string key, std::string value);
    void add(std::string check, Finding finding);
    void add_message(std::string_view message);
    void add_serial(std::string_view serial);

    std::string scrub(std::string_view text) const;
    bool has_failure() const;
    std::string as_text() const;
    std::string as_json() const;

private:
    mutable std::recursive_mutex mutex_;
    Scrubber scrubber_{cli::identity()};
    std::vector<std::pair<std::string, std::string>> system_;
    std::vector<std::pair<std::string, Finding>> findings_;
    std::vector<std::string> messages_;
};

}  // namespace check
