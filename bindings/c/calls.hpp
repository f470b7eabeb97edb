#pragma once

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <vergence/error.hpp>
#include <vergence/vergence.h>

/// What every C function does: check its arguments, and turn a failure into a code and a message.
namespace vergence::c {

struct Failure {
    Error error;
};

[[noreturn]] void refuse(std::string cause);
[[noreturn]] void lacks(std::string_view api);

template <class T>
T must(Result<T> result) {
    if (!result) throw Failure{std::move(result.error())};
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Inside a `catch`.
vg_result note_failure(const char* function) noexcept;

/// `work` gives nothing, or whether there was a value.
template <class Work>
vg_result call(const char* function, Work work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return VG_OK;
        } else {
            return work() ? VG_OK : VG_ABSENT;
        }
    } catch (...) {
        return note_failure(function);
    }
}

template <class T>
T& required(T* pointer) {
    if (pointer == nullptr) refuse("a pointer is null");
    return *pointer;
}

std::string text(const char* utf8);
std::filesystem::path path(const char* utf8);  ///< Empty for null.

/// Cut to fit, and ended with a zero.
void copy_text(std::string_view from, std::span<char> to);

/// The C values count from 0, as the C++ ones do.
template <class Enum>
Enum enumerator(std::int32_t value, Enum last, const char* what) {
    if (value < 0 || value > static_cast<std::int32_t>(last)) refuse(std::to_string(value) + " is no " + what);
    return static_cast<Enum>(value);
}

/// How much of a struct both sides know. No release has had a shorter one.
std::size_t common_size(std::uint32_t programs, std::size_t own);

template <class Struct>
Struct read(const Struct* given) {
    Struct own{};
    std::memcpy(&own, given, common_size(required(given).size, sizeof own));
    return own;
}

template <class Struct>
void write(Struct own, Struct* wanted) {
    own.size = required(wanted).size;
    std::memcpy(wanted, &own, common_size(own.size, sizeof own));
}

/// A bad output is an error even where there is no value, so that the mistake shows at once.
template <class Struct, class Optional, class Convert>
bool write_if(const Optional& value, Struct* wanted, Convert convert) {
    if constexpr (requires { wanted->size; }) {
        common_size(required(wanted).size, sizeof(Struct));
        if (value) write(convert(*value), wanted);
    } else {
        required(wanted);
        if (value) *wanted = convert(*value);
    }
    return static_cast<bool>(value);
}

/// Null past the last.
template <class T>
const T* item(std::span<const T> items, std::uint32_t index) {
    return index < items.size() ? &items[index] : nullptr;
}

}  // namespace vergence::c
