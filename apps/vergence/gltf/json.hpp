#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace viewer::gltf {

/// A checked view of one value in a document, or of one that is absent (null counts as absent). Asking for the wrong
/// type refuses the file with a message that names the place, such as `meshes[2].primitives[0].mode`.
class Json {
public:
    Json() = default;
    explicit Json(const nlohmann::json& document) : root_(&document), value_(&document) {}

    explicit operator bool() const { return value_ != nullptr; }

    Json operator[](std::string_view key) const;
    Json required(std::string_view key) const;
    std::vector<std::string_view> keys() const;

    /// An absent array is empty.
    std::size_t size() const;
    Json item(std::size_t index) const;
    std::vector<Json> items() const;

    float number(float fallback) const;
    std::uint32_t integer(std::uint32_t fallback = 0) const;
    bool flag(bool fallback) const;
    std::string_view text(std::string_view fallback = {}) const;

    /// An array of exactly as many numbers as the GLM vector has.
    template <class Vector>
    Vector vector(Vector fallback) const {
        read_numbers(std::span(&fallback[0], Vector::length()));
        return fallback;
    }
    template <class Number>
    void read_numbers(std::span<Number> numbers) const {
        if (!value_) return;
        if (size() != numbers.size()) refuse("should have " + std::to_string(numbers.size()) + " numbers");
        for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<Number>(item(i).exact_number());
    }

    /// This value as an index into one of the document's top-level arrays, and the element that it names.
    std::uint32_t index_into(std::string_view array) const;
    Json follow(std::string_view array) const;

    [[noreturn]] void refuse(std::string_view complaint) const;

private:
    double exact_number() const;
    Json child(const nlohmann::json& value) const;
    void expect(bool holds, std::string_view kind) const;

    const nlohmann::json* root_ = nullptr;
    const nlohmann::json* value_ = nullptr;
};

std::shared_ptr<const nlohmann::json> parse_json(std::string_view text);

/// What can be learnt from a document's text without parsing it, so that it may be broken or cut off.
struct Outline {
    bool has_asset = false;
    std::vector<std::string> file_uris;  ///< Every "uri" that is not a data URI.
};
Outline outline_of(std::string_view text);

}  // namespace viewer::gltf
