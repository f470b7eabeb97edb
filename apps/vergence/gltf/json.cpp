#include "gltf/json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include "gltf/job.hpp"
#include "gltf/limits.hpp"

namespace viewer::gltf {
namespace {

/// Where the string that opens at `start` closes, or the end of the text.
std::size_t closing_quote(std::string_view text, std::size_t start) {
    std::size_t at = text.find('"', start + 1);
    while (at != std::string_view::npos && (at - text.find_last_not_of('\\', at - 1)) % 2 == 0) {
        at = text.find('"', at + 1);
    }
    return std::min(at, text.size());
}

/// A long data URI on one line, with no escape but that of '/', which some writers make.
bool can_bypass_parser(std::string_view string) {
    constexpr std::size_t shortest = 1024;
    if (string.size() < shortest || !string.starts_with("data:") || string.find('\n') != std::string_view::npos)
        return false;
    for (std::size_t at = string.find('\\'); at != std::string_view::npos; at = string.find('\\', at + 1)) {
        if (string.substr(at + 1, 1) != "/") return false;
    }
    return true;
}

/// Measures the tree before it is built, since it takes up to fifty times the memory of its text. Gives the data URIs
/// that can be spared the parser, which would hold four copies of each and take a second for 60 MB.
std::vector<std::string_view> survey(std::string_view text) {
    std::vector<std::string_view> uris;
    std::int64_t depth = 0;
    std::uint64_t values = 0;
    std::uint64_t in_uris = 0;
    for (std::size_t at = 0; at < text.size() && depth >= 0 && at - in_uris <= limits::parsed_bytes.most; ++at) {
        const char letter = text[at];
        if (letter == '"') {
            const std::size_t start = at + 1;
            at = closing_quote(text, at);
            const std::string_view string = text.substr(start, at - start);
            if (can_bypass_parser(string)) in_uris += uris.emplace_back(string).size();
        } else if (letter == '{' || letter == '[') {
            limits::json_depth.check(++depth);
            ++values;
        } else if (letter == '}' || letter == ']') {
            --depth;
        } else if (letter == ',') {
            ++values;
        }
    }
    limits::json_values.check(values);
    limits::parsed_bytes.check(text.size() - in_uris);
    return uris;
}

/// What stands in for a data URI while the rest is parsed.
std::string token_for(std::size_t index) { return "data:#" + std::to_string(index); }

std::string without(std::string_view text, std::span<const std::string_view> uris) {
    std::string rest;
    std::size_t from = 0;
    for (std::size_t index = 0; index < uris.size(); ++index) {
        const auto start = static_cast<std::size_t>(uris[index].data() - text.data());
        rest.append(text.substr(from, start - from)).append(token_for(index));
        from = start + uris[index].size();
    }
    rest.append(text.substr(from));
    return rest;
}

/// Only in the places where one is ever read.
void put_back(std::span<const std::string_view> uris, nlohmann::json& root) {
    std::map<std::string, std::string_view> by_token;
    for (std::size_t index = 0; index < uris.size(); ++index) by_token[token_for(index)] = uris[index];
    for (const char* list : {"buffers", "images"}) {
        if (!root.contains(list)) continue;
        for (nlohmann::json& owner : root[list]) {
            auto* token = owner.contains("uri") ? owner["uri"].get_ptr<std::string*>() : nullptr;
            const auto found = token != nullptr ? by_token.extract(*token) : decltype(by_token)::node_type();
            if (found) std::erase(token->assign(found.mapped()), '\\');
        }
    }
}

/// What follows the library's own error number and position.
std::string cause_of(const nlohmann::json::exception& error, std::string_view separator) {
    const std::string_view message = error.what();
    const std::size_t start = message.find(separator);
    return "broken JSON: " + excerpt(start == std::string_view::npos ? message : message.substr(start + 2));
}

/// Searching only once there is an error keeps views small. `limits::json_depth` bounds the recursion.
bool find_path(const nlohmann::json& from, const nlohmann::json* wanted, std::string& path) {
    if (&from == wanted) return true;
    if (!from.is_structured()) return false;
    for (auto child = from.begin(); child != from.end(); ++child) {
        if (!find_path(*child, wanted, path)) continue;
        path.insert(0, from.is_object() ? "." + child.key() : "[" + std::to_string(child - from.begin()) + "]");
        return true;
    }
    return false;
}

}  // namespace

std::shared_ptr<const nlohmann::json> parse_json(std::string_view text) {
    const std::vector<std::string_view> uris = survey(text);
    const std::string rest = uris.empty() ? std::string() : without(text, uris);
    if (!uris.empty()) text = rest;
    try {
        auto root = std::make_shared<nlohmann::json>(nlohmann::json::parse(text.begin(), text.end()));
        put_back(uris, *root);
        return root;
    } catch (const nlohmann::json::parse_error& error) {
        const std::size_t line = 1 + std::ranges::count(text.substr(0, error.byte - 1), '\n');
        throw Refusal(error.byte > text.size() ? "broken JSON: it is cut off" : cause_of(error, ": "), line);
    } catch (const nlohmann::json::exception& error) {
        throw Refusal(cause_of(error, "] "));
    }
}

Outline outline_of(std::string_view text) {
    Outline outline;
    std::int64_t depth = 0;
    std::string_view last_string;
    bool is_uri = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') {
            const std::size_t start = std::exchange(at, closing_quote(text, at));
            last_string = text.substr(start + 1, at - start - 1);
            if (!std::exchange(is_uri, false) || last_string.starts_with("data:")) continue;
            const auto unescaped = nlohmann::json::parse(text.substr(start, at - start + 1), nullptr, false);
            outline.file_uris.push_back(unescaped.is_string() ? unescaped.get<std::string>()
                                                              : std::string(last_string));
        } else if (letter == ':') {
            is_uri = last_string == "uri";
            outline.has_asset |= depth == 1 && last_string == "asset";
        } else if (letter == '{') {
            ++depth;
        } else if (letter == '}' && --depth <= 0) {
            break;
        }
    }
    return outline;
}

Json Json::operator[](std::string_view key) const {
    if (!value_) return *this;
    expect(value_->is_object(), "an object");
    const auto member = value_->find(key);
    return member == value_->end() || member->is_null() ? Json() : child(*member);
}

Json Json::required(std::string_view key) const {
    const Json member = (*this)[key];
    if (!member) refuse("has no \"" + std::string(key) + "\"");
    return member;
}

std::vector<std::string_view> Json::keys() const {
    if (!value_) return {};
    expect(value_->is_object(), "an object");
    std::vector<std::string_view> names;
    for (auto member = value_->begin(); member != value_->end(); ++member) names.emplace_back(member.key());
    return names;
}

std::size_t Json::size() const {
    if (!value_) return 0;
    expect(value_->is_array(), "an array");
    return value_->size();
}

Json Json::item(std::size_t index) const { return index < size() ? child((*value_)[index]) : Json(); }

std::vector<Json> Json::items() const {
    std::vector<Json> all(size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = item(i);
    return all;
}

float Json::number(float fallback) const { return value_ ? static_cast<float>(exact_number()) : fallback; }

double Json::exact_number() const {
    expect(value_->is_number(), "a number");
    const auto number = value_->get<double>();
    expect(std::abs(number) <= std::numeric_limits<float>::max(), "a finite number");
    return number;
}

std::uint32_t Json::integer(std::uint32_t fallback) const {
    if (!value_) return fallback;
    const double number = value_->is_number() ? value_->get<double>() : -1.0;
    expect(number >= 0.0 && number <= std::numeric_limits<std::uint32_t>::max() && number == std::floor(number),
           "a whole number from 0 to 4294967295");
    return static_cast<std::uint32_t>(number);
}

bool Json::flag(bool fallback) const {
    if (!value_) return fallback;
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

std::string_view Json::text(std::string_view fallback) const {
    if (!value_) return fallback;
    expect(value_->is_string(), "a string");
    return value_->get_ref<const std::string&>();
}

std::uint32_t Json::index_into(std::string_view array) const {
    const std::uint32_t index = integer();
    if (!value_ || index >= Json(*root_)[array].size()) {
        refuse("names " + std::string(array) + "[" + std::to_string(index) + "], which does not exist");
    }
    return index;
}

Json Json::follow(std::string_view array) const { return value_ ? Json(*root_)[array].item(index_into(array)) : *this; }

void Json::refuse(std::string_view complaint) const {
    std::string path;
    if (value_) find_path(*root_, value_, path);
    throw Refusal((path.empty() ? "the document" : excerpt(path.substr(1))) + " " + std::string(complaint));
}

Json Json::child(const nlohmann::json& value) const {
    Json view = *this;
    view.value_ = &value;
    return view;
}

void Json::expect(bool holds, std::string_view kind) const {
    if (!holds) refuse("should be " + std::string(kind));
}

}  // namespace viewer::gltf
