#include "base/json_document.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

// In a namespace of ours, so that it cannot collide with a program's own.
#define RAPIDJSON_NAMESPACE vergence_rapidjson
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "base/json.hpp"
#include "base/text_file.hpp"

namespace vergence::detail::json {

namespace rapid = vergence_rapidjson;

// NOLINTBEGIN(readability-identifier-naming): the handler's names are RapidJSON's.
struct Document::Builder : rapid::BaseReaderHandler<rapid::UTF8<>, Builder> {
    using Kind = Node::Kind;

    rapid::Reader reader;
    std::string text;        ///< Parsed in place.
    std::string keys;        ///< Each in lower case, where it is in `text`.
    std::vector<Node> open;  ///< The unfinished lists and objects, each followed by its children so far.
    std::vector<Node> closed;
    std::size_t depth = 0;
    Node next;  ///< With its key.

    bool add(Kind kind, double number = 0.0, std::string_view words = {}) {
        open.push_back({kind, 0, number, words, nullptr, next.key, next.spelling});
        return true;
    }

    bool start(Kind kind) {
        if (++depth > max_depth) throw Refusal(fmt::format("it nests deeper than {} levels", max_depth));
        return add(kind);
    }

    bool end(std::uint32_t size) {
        --depth;
        const auto children = open.end() - size;
        children[-1].size = size;
        children[-1].first = closed.data() + closed.size();
        closed.insert(closed.end(), children, open.end());
        open.erase(children, open.end());
        return true;
    }

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): RapidJSON calls them through a template.
    bool Null() { return add(Kind::null); }
    bool Bool(bool value) { return add(Kind::boolean, value ? 1.0 : 0.0); }
    bool String(const char* words, rapid::SizeType size, bool /*copy*/) { return add(Kind::text, 0.0, {words, size}); }
    bool StartArray() { return start(Kind::list); }
    bool StartObject() { return start(Kind::object); }
    bool EndArray(rapid::SizeType size) { return end(size); }

    bool RawNumber(const char* digits, rapid::SizeType size, bool /*copy*/) {
        double number = 0.0;
        const std::string_view written(digits, size);
        const bool is_out_of_range = std::from_chars(digits, digits + size, number).ec != std::errc{};
        const bool is_tiny = is_out_of_range && written.find('-', 1) != std::string_view::npos;
        return (!is_out_of_range || is_tiny) && add(Kind::number, number);
    }

    bool Key(const char* words, rapid::SizeType size, bool /*copy*/) {
        char* const lower = keys.data() + (words - text.data());
        std::transform(words, words + size, lower, [](char letter) {
            return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        });
        next.key = {lower, size};
        next.spelling = {words, size};
        return true;
    }

    bool EndObject(rapid::SizeType size) {
        const std::span members = std::span(open).last(size);
        std::ranges::sort(members, {}, &Node::key);
        if (const auto twice = std::ranges::adjacent_find(members, {}, &Node::key); twice != members.end())
            throw Refusal(fmt::format("{} is given twice", json::quoted(shortened(twice->key))));
        return end(size);
    }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)
};
// NOLINTEND(readability-identifier-naming)

Document::Document() : builder_(std::make_unique<Builder>()) {}
Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

const Node& Document::parse(std::string_view text) {
    Builder& builder = *builder_;
    builder.text = text;
    builder.keys.resize(text.size());
    builder.open.clear();
    builder.closed.clear();
    builder.closed.reserve(text.size() / 2 + 1);  // A value takes two bytes or more, so nodes never move.
    builder.depth = 0;

    constexpr unsigned flags =
        rapid::kParseInsituFlag | rapid::kParseValidateEncodingFlag | rapid::kParseNumbersAsStringsFlag;
    rapid::InsituStringStream stream(builder.text.data());
    const rapid::ParseResult parsed = builder.reader.Parse<flags>(stream, builder);
    if (!parsed.IsError()) return root();
    const auto code = parsed.Code() == rapid::kParseErrorTermination ? rapid::kParseErrorNumberTooBig : parsed.Code();
    std::string cause = lower_case(rapid::GetParseError_En(code));
    cause.pop_back();  // A full stop.
    throw Refusal("not valid JSON: " + cause, parsed.Offset());
}

const Node& Document::root() const { return builder_->open.front(); }

}  // namespace vergence::detail::json
