#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/process.hpp"

namespace check {

/// Takes out of a text what would identify a person, a computer or a device.
class Scrubber {
public:
    explicit Scrubber(const cli::Identity& identity);

    void add_serial(std::string_view serial);

    /// Each becomes a word such as `<user>`, in whatever letter case it was.
    std::string scrub(std::string_view text) const;

private:
    struct Secret {
        std::string lower_case;
        std::string_view stand_in;
    };

    void add(std::string_view secret, std::string_view stand_in);

    std::vector<Secret> secrets_;  ///< Longest first, since one may hold another.
};

}  // namespace check
