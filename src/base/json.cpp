#include "base/json.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text_file.hpp"

namespace vergence::detail::json {
namespace {

struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

nlohmann::json::const_iterator find_key(const Field& field, const nlohmann::json& object, std::string_view key) {
    if (!object.is_object()) field.refuse("must be an object, in braces");
    auto member = object.begin();
    while (member != object.end() && lower_case(member.key()) != key) ++member;
    return member;
}

/// The library's own words, without its error number and position.
std::string cause_of(const nlohmann::json::exception& error) {
    std::string_view words = error.what();
    const std::size_t dash = words.find(" - ");
    words.remove_prefix(dash != std::string_view::npos ? dash + 3 : words.find("] ") + 2);
    return fmt::format("not valid JSON: {}", shortened(words));
}

/// For the slips that people make when they type JSON. `at` is where the parser gave up.
std::string_view cure_for(std::string_view text, std::size_t at, bool is_line) {
    if (at >= text.size()) return is_line ? "; each line must hold one whole object" : "";
    if (text[at] == '/' || text[at] == '#') return "; JSON has no comments";
    if (text.substr(at).starts_with("NaN") || text.substr(at).starts_with("Inf")) return "; numbers must be finite";
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t\r\n");
    const bool follows_comma = before != std::string_view::npos && text[before] == ',';
    return follows_comma && (text[at] == '}' || text[at] == ']') ? "; take out the comma after the last item" : "";
}

struct BadSyntax : std::runtime_error {
    BadSyntax(const std::string& cause, std::size_t byte) : std::runtime_error(cause), at(byte) {}
    std::size_t at;
};

/// Builds the tree as the library would, but refuses a repeated key, of which that would keep only the last.
class TreeBuilder final : public nlohmann::json::json_sax_t {
public:
    explicit TreeBuilder(nlohmann::json& root) : next_(&root) {}

    bool start_object(std::size_t /*size*/) override { return enter(nlohmann::json::object()); }
    bool start_array(std::size_t /*size*/) override { return enter(nlohmann::json::array()); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(std::string& spelling) override {
        if (!open_.back().keys.insert(lower_case(spelling)).second) {
            throw Refusal(fmt::format("{} is given twice", json::quoted(shortened(lower_case(spelling)))));
        }
        next_ = &(*open_.back().value)[spelling];
        return true;
    }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(std::int64_t value) override { return add(value); }
    bool number_unsigned(std::uint64_t value) override { return add(value); }
    bool number_float(double value, const std::string& /*text*/) override { return add(value); }
    bool string(std::string& value) override { return add(value); }
    bool binary(binary_t& value) override { return add(value); }

    bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        throw BadSyntax(cause_of(error), bytes_read - 1);
    }

private:
    struct Open {
        nlohmann::json* value;
        std::set<std::string> keys;
    };

    bool add(nlohmann::json value) {
        if (!open_.empty() && open_.back().value->is_array()) next_ = &open_.back().value->emplace_back();
        *next_ = std::move(value);
        return true;
    }

    bool enter(nlohmann::json empty) {
        if (open_.size() == max_depth) throw Refusal(fmt::format("it nests deeper than {} levels", max_depth));
        add(std::move(empty));
        open_.push_back({next_});
        return true;
    }

    bool leave() {
        open_.pop_back();
        return true;
    }

    nlohmann::json* next_;
    std::vector<Open> open_;
};

/// The parser would take one for the end of the text, and say nothing of the rest.
bool has_zero_byte(std::string_view text) { return text.find('\0') != std::string_view::npos; }

/// `line` is 0 for a whole file.
Result<> read(std::string_view text, const std::filesystem::path& file, std::uint64_t line, const Reader& reader) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return fail(file_error(file, line, "this is UTF-16; save it as UTF-8"));
    }
    if (has_zero_byte(text)) {
        return fail(file_error(file, line, "there is a zero byte in it: it is damaged, or is not UTF-8 text"));
    }
    try {
        nlohmann::json root;
        TreeBuilder builder(root);
        nlohmann::json::sax_parse(text, &builder);
        reader(Field(root));
        return {};
    } catch (const BadSyntax& bad) {
        const std::uint64_t at = line != 0 ? line : 1 + std::ranges::count(text.substr(0, bad.at), '\n');
        return fail(file_error(file, at, fmt::format("{}{}", bad.what(), cure_for(text, bad.at, line != 0))));
    } catch (const nlohmann::json::exception& error) {
        return fail(file_error(file, line, cause_of(error)));
    } catch (const Refusal& refusal) {
        return fail(file_error(file, line, refusal.what()));
    }
}

}  // namespace

std::string Field::path() const {
    const std::string before = parent_ != nullptr ? parent_->path() : "";
    return before.empty() || step_.starts_with('[') ? before + step_ : before + '.' + step_;
}

void Field::refuse(std::string_view cause) const {
    throw Refusal(parent_ == nullptr ? std::string(cause) : fmt::format("{}: {}", shortened(path()), cause));
}

void Field::refuse_unknown(std::string_view what, std::string_view known) const {
    refuse(fmt::format("unknown {} {}; it is one of {}", what, json::quoted(shortened(text())), known));
}

bool Field::is_null() const { return value_.is_null(); }
bool Field::is_text() const { return value_.is_string(); }

bool Field::boolean() const {
    if (!value_.is_boolean()) refuse("must be true or false");
    return value_.get<bool>();
}

double Field::number(double min, double max) const {
    if (!value_.is_number()) refuse("must be a number");
    const auto number = value_.get<double>();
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
    return value_.get<std::string>();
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
    if (!value_.is_array()) refuse("must be a list, in square brackets");
    return value_.size();
}

void Field::expect_size(std::size_t expected, std::string_view of_what) const {
    if (!value_.is_array() || value_.size() != expected)
        refuse(fmt::format("must be a list of {} {}", expected, of_what));
}

Field Field::operator[](std::size_t index) const {
    return Field(value_.at(index), this, '[' + std::to_string(index) + ']');
}

bool Field::has(std::string_view key) const { return find_key(*this, value_, key) != value_.end(); }

Field Field::operator[](std::string_view key) const {
    const auto member = find_key(*this, value_, key);
    if (member == value_.end()) refuse(fmt::format("{} is missing", quoted(key)));
    return Field(*member, this, member.key());
}

void Field::each(const std::function<bool(const std::string&, const Field&)>& visit) const {
    if (!value_.is_object()) refuse("must be an object, in braces");
    for (const auto& [spelling, value] : value_.items()) {
        if (!visit(lower_case(spelling), Field(value, this, spelling))) {
            refuse(fmt::format("unknown key {}", json::quoted(shortened(spelling))));
        }
    }
}

void Field::allow_only(std::initializer_list<std::string_view> keys) const {
    each([keys](const std::string& key, const Field&) { return std::ranges::find(keys, key) != keys.end(); });
}

void Field::expect_version(std::uint64_t newest) const {
    const std::uint64_t version = (*this)["version"].whole(1, 1'000'000);
    if (version > newest) {
        refuse(fmt::format("version {} needs a newer Vergence; this one reads up to version {}", version, newest));
    }
}

Result<> read_file(const std::filesystem::path& file, const Reader& reader) {
    return read_text(file, max_bytes).and_then([&](const std::string& text) { return read(text, file, 0, reader); });
}

Result<> read_line(std::string_view text, const std::filesystem::path& file, std::uint64_t line, const Reader& reader) {
    return read(text, file, line, reader);
}

bool is_well_formed(std::string_view text) { return !has_zero_byte(text) && nlohmann::json::accept(text); }

std::string quoted(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace vergence::detail::json
