#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <vergence/error.hpp>

#include "base/json_document.hpp"

/// Checked reading of the project's JSON formats. Keys and names are taken in any letter case.
namespace vergence::detail::json {

/// For a whole file, or for one line of a JSON Lines file.
inline constexpr std::size_t max_bytes = std::size_t{1} << 20;

/// A value, and the way to it from the root. What is not as asked for ends the reading, with that way in the message.
class Field {
public:
    explicit Field(const Node& value, const Field* parent = nullptr) : value_(value), parent_(parent) {}

    [[noreturn]] void refuse(std::string_view cause) const;
    [[noreturn]] void refuse_unknown(std::string_view what, std::string_view known) const;

    bool is_null() const;
    bool is_text() const;

    bool boolean() const;
    double number(double min, double max) const;
    float real(float min, float max) const { return static_cast<float>(number(min, max)); }
    std::uint64_t whole(std::uint64_t min, std::uint64_t max) const;
    std::string text() const;
    std::string name() const;  ///< Text, in lower case.

    /// No component is further than `limit` from zero.
    glm::vec2 vec2(float limit) const;
    glm::vec3 vec3(float limit) const;
    glm::quat quaternion() const;

    /// Of a list.
    std::size_t size() const;
    void expect_size(std::size_t expected, std::string_view of_what) const;
    Field operator[](std::size_t index) const;

    bool has(std::string_view key) const;
    Field operator[](std::string_view key) const;

    /// Keys come in lower case. One for which `visit` returns false is refused as unknown.
    template <class Visit>
    void each(Visit visit) const {
        for (const Node& member : members()) {
            if (!visit(member.key, Field(member, this))) refuse_key(member);
        }
    }
    void allow_only(std::initializer_list<std::string_view> keys) const;

    /// Refuses a "version" that this release does not read.
    void expect_version(std::uint64_t newest) const;

private:
    std::string path() const;
    std::span<const Node> members() const;
    const Node* find(std::string_view key) const;
    [[noreturn]] void refuse_key(const Node& member) const;

    const Node& value_;
    const Field* parent_;
};

/// One of the first `count` enumerators of an enumeration that has a `name` function. `what` is for the message.
template <class Enum>
Enum enumerator(const Field& field, std::size_t count, std::string_view what) {
    const std::string given = field.name();
    for (std::size_t index = 0; index < count; ++index) {
        if (name(static_cast<Enum>(index)) == given) return static_cast<Enum>(index);
    }
    std::string known;
    for (std::size_t index = 0; index < count; ++index)
        known.append(index == 0 ? "" : ", ").append(name(static_cast<Enum>(index)));
    field.refuse_unknown(what, known);
}

using Reader = std::function<void(const Field& root)>;

/// Errors start with `file`, and with the line where that is known.
Result<> read_file(const std::filesystem::path& file, const Reader& reader);

/// One line of JSON Lines, or with `line` 0 a whole file.
Result<> parse(std::string_view text, const std::filesystem::path& file, std::uint64_t line, Document& document);
Result<> read(const Document& document, const std::filesystem::path& file, std::uint64_t line, const Reader& reader);

bool is_well_formed(std::string_view text);

/// As a JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string quoted(std::string_view text);

}  // namespace vergence::detail::json
