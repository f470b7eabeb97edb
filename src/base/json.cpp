#include "base/json.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text_file.hpp"

namespace vergence::detail::json {
namespace {

using Kind = Node::Kind;

/// For the slips that people make when they type JSON. `at` is where the parser gave up.
std::string_view cure_for(std::string_view text, std::size_t at, bool is_line) {
    if (at >= text.size()) return is_line ? "; each line must hold one whole object" : "";
    if (text[at] == '/' || text[at] == '#') return "; JSON has no comments";
    if (text.substr(at).starts_with("NaN") || text.substr(at).starts_with("Inf")) return "; numbers must be finite";
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t\r\n");
    const bool follows_comma = before != std::string_view::npos && text[before] == ',';
    return follows_comma && (text[at] == '}' || text[at] == ']') ? "; take out the comma after the last item" : "";
}

/// The parser would take one for the end of the text, and say nothing of the rest.
bool has_zero_byte(std::string_view text) { return text.find('\0') != std::string_view::npos; }

std::string_view without_mark(std::string_view text) { return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0); }

}  // namespace

std::string Field::path() const {
    if (parent_ == nullptr) return {};
    const std::string before = parent_->path();
    if (parent_->value_.kind == Kind::list) return fmt::format("{}[{}]", before, &value_ - parent_->value_.first);
    return fmt::format("{}{}{}", before, before.empty() ? "" : ".", value_.spelling);
}

std::span<const Node> Field::members() const {
    if (value_.kind != Kind::object) refuse("must be an object, in braces");
    return value_.children();
}

const Node* Field::find(std::string_view key) const {
    const auto found = std::ranges::find(members(), key, &Node::key);
    return found != members().end() ? &*found : nullptr;
}

void Field::refuse_key(const Node& member) const {
    refuse(fmt::format("unknown key {}", json::quoted(shortened(member.spelling))));
}

void Field::refuse(std::string_view cause) const {
    throw Refusal(parent_ == nullptr ? std::string(cause) : fmt::format("{}: {}", shortened(path()), cause));
}

void Field::refuse_unknown(std::string_view what, std::string_view known) const {
    refuse(fmt::format("unknown {} {}; it is one of {}", what, json::quoted(shortened(text())), known));
}

bool Field::is_null() const { return value_.kind == Kind::null; }
bool Field::is_text() const { return value_.kind == Kind::text; }

bool Field::boolean() const {
    if (value_.kind != Kind::boolean) refuse("must be true or false");
    return value_.number != 0.0;
}

double Field::number(double min, double max) const {
    if (value_.kind != Kind::number) refuse("must be a number");
    const double number = value_.number;
    if (number < min || number > max) refuse(fmt::format("{} is out of range ({:g} to {:g})", number, min, max));
    return number;
}

std::uint64_t Field::whole(std::uint64_t min, std::uint64_t max) const {
    const double value = number(static_cast<double>(min), static_cast<double>(max));
    if (value != std::floor(value)) refuse("must be a whole number");
    return static_cast<std::uint64_t>(value);
}

std::string Field::text() const {
    if (!is_text()) refuse("must be text, in quotes");
    return std::string(value_.text);
}

std::string Field::name() const { return lower_case(text()); }

glm::vec2 Field::vec2(float limit) const {
    expect_size(2, "numbers: x, y");
    return {(*this)[0].real(-limit, limit), (*this)[1].real(-limit, limit)};
}

glm::vec3 Field::vec3(float limit) const {
    expect_size(3, "numbers: x, y, z");
    return {(*this)[0].real(-limit, limit), (*this)[1].real(-limit, limit), (*this)[2].real(-limit, limit)};
}

glm::quat Field::quaternion() const {
    expect_size(4, "numbers: x, y, z, w");
    const auto part = [this](std::size_t index) { return (*this)[index].real(-1.02F, 1.02F); };
    const glm::quat turn(part(3), part(0), part(1), part(2));

    // Typed ones are rounded, as 0.7 is for 0.7071. Recorded ones must come back bit for bit.
    const float excess = std::abs(glm::length(turn) - 1.0F);
    if (excess > 0.02F) refuse(fmt::format("must be a unit quaternion, but its length is {:g}", glm::length(turn)));
    return excess > 1e-6F ? glm::normalize(turn) : turn;
}

std::size_t Field::size() const {
    if (value_.kind != Kind::list) refuse("must be a list, in square brackets");
    return value_.size;
}

void Field::expect_size(std::size_t expected, std::string_view of_what) const {
    if (value_.kind != Kind::list || value_.size != expected)
        refuse(fmt::format("must be a list of {} {}", expected, of_what));
}

Field Field::operator[](std::size_t index) const {
    if (index >= size()) refuse("the list is too short");
    return Field(value_.first[index], this);
}

bool Field::has(std::string_view key) const { return find(key) != nullptr; }

Field Field::operator[](std::string_view key) const {
    const Node* const member = find(key);
    if (member == nullptr) refuse(fmt::format("{} is missing", quoted(key)));
    return Field(*member, this);
}

void Field::allow_only(std::initializer_list<std::string_view> keys) const {
    each([keys](std::string_view key, const Field&) { return std::ranges::find(keys, key) != keys.end(); });
}

void Field::expect_version(std::uint64_t newest) const {
    const std::uint64_t version = (*this)["version"].whole(1, 1'000'000);
    if (version > newest) {
        refuse(fmt::format("version {} needs a newer Vergence; this one reads up to version {}", version, newest));
    }
}

Result<> parse(std::string_view text, const std::filesystem::path& file, std::uint64_t line, Document& document) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        return fail(file_error(file, line, "this is UTF-16; save it as UTF-8"));
    if (has_zero_byte(text))
        return fail(file_error(file, line, "there is a zero byte in it: it is damaged, or is not UTF-8 text"));
    text = without_mark(text);
    try {
        document.parse(text);
        return {};
    } catch (const Refusal& bad) {
        if (bad.at == std::string::npos) return fail(file_error(file, line, bad.what()));
        const std::uint64_t at = line != 0 ? line : 1 + std::ranges::count(text.substr(0, bad.at), '\n');
        return fail(file_error(file, at, fmt::format("{}{}", bad.what(), cure_for(text, bad.at, line != 0))));
    }
}

Result<> read(const Document& document, const std::filesystem::path& file, std::uint64_t line, const Reader& reader) {
    try {
        reader(Field(document.root()));
        return {};
    } catch (const Refusal& refusal) {
        return fail(file_error(file, line, refusal.what()));
    }
}

Result<> read_file(const std::filesystem::path& file, const Reader& reader) {
    Document document;
    return read_text(file, max_bytes)
        .and_then([&](const std::string& text) { return parse(text, file, 0, document); })
        .and_then([&] { return read(document, file, 0, reader); });
}

bool is_well_formed(std::string_view text) { return !has_zero_byte(text) && nlohmann::json::accept(text); }

std::string quoted(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace vergence::detail::json
