#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace vergence::detail::json {

inline constexpr std::size_t max_depth = 64;

/// Ends a reading. `at` is the byte at which the syntax went wrong.
struct Refusal : std::runtime_error {
    explicit Refusal(const std::string& cause, std::size_t byte = std::string::npos)
        : std::runtime_error(cause), at(byte) {}
    std::size_t at;
};

struct Node {
    enum class Kind : std::uint8_t { null, boolean, number, text, list, object };

    Kind kind = Kind::null;
    std::uint32_t size = 0;  ///< Of a list or an object.
    double number = 0.0;     ///< 1 for true.
    std::string_view text{};
    const Node* first = nullptr;

    // Of an object's member.
    std::string_view key{};  ///< In lower case. Members are in the order of these.
    std::string_view spelling{};

    std::span<const Node> children() const { return {first, size}; }
};

/// A parsed text. It keeps its memory, so the lines of a long recording allocate nothing.
class Document {
public:
    Document();
    Document(Document&&) noexcept;
    Document& operator=(Document&&) noexcept;
    ~Document();

    /// It throws a `Refusal`, also for a repeated key. The result lasts until the next call.
    const Node& parse(std::string_view text);
    const Node& root() const;

private:
    struct Builder;
    std::unique_ptr<Builder> builder_;
};

}  // namespace vergence::detail::json
