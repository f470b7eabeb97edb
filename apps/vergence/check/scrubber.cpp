#include "check/scrubber.hpp"

#include <algorithm>
#include <filesystem>

#include <vergence/utf8.hpp>

namespace check {
namespace {

/// A shorter secret counts only as a whole word, or a user called "al" would be found in "failed to allocate".
constexpr std::size_t distinctive_length = 6;

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

bool has_letter_at(std::string_view lower, std::size_t place) {
    return place < lower.size() && lower[place] >= 'a' && lower[place] <= 'z';
}

}  // namespace

Scrubber::Scrubber(const cli::Identity& identity) {
    for (const std::string& user : identity.users) add(user, "<user>");
    for (const std::string& given : identity.homes) {
        const std::filesystem::path home = (vergence::utf8_path(given) / "").parent_path();
        if (!home.has_filename()) continue;
        add(vergence::to_utf8(home), "<home>");
        add(vergence::to_utf8(home.filename()), "<user>");
    }
    add(identity.host, "<host>");
    add(identity.host.substr(0, identity.host.find('.')), "<host>");
}

void Scrubber::add_serial(std::string_view serial) { add(serial, "<serial>"); }

void Scrubber::add(std::string_view secret, std::string_view stand_in) {
    std::string lower = lower_case(secret);
    if (lower.empty() || std::ranges::count(secrets_, lower, &Secret::lower_case) > 0) return;
    const auto shorter =
        std::ranges::find_if(secrets_, [&](const Secret& other) { return other.lower_case.size() < lower.size(); });
    secrets_.insert(shorter, {std::move(lower), stand_in});
}

std::string Scrubber::scrub(std::string_view text) const {
    const std::string lower = lower_case(text);
    std::string clean;
    for (std::size_t place = 0; place < text.size();) {
        const auto found = std::ranges::find_if(secrets_, [&](const Secret& secret) {
            const std::size_t length = secret.lower_case.size();
            if (lower.compare(place, length, secret.lower_case) != 0) return false;
            const bool is_inside_a_word =
                (place > 0 && has_letter_at(lower, place - 1)) || has_letter_at(lower, place + length);
            return length >= distinctive_length || !is_inside_a_word;
        });
        const bool is_secret = found != secrets_.end();
        clean += is_secret ? found->stand_in : text.substr(place, 1);
        place += is_secret ? found->lower_case.size() : 1;
    }
    return clean;
}

}  // namespace check
