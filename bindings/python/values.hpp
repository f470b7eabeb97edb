#pragma once

#include <vergence/error.hpp>

#include "third_party.hpp"

/// The types of values.py.
namespace vergence::python {

struct ValueTypes {
    nb::handle make_error;
    nb::handle extent;
    nb::handle pair;
    nb::handle alias;
};

/// They are kept for good.
void import_value_types();
const ValueTypes& value_types();

/// Null if Python has an error.
nb::handle call(nb::handle function, const nb::object& first, const nb::object& second = {}) noexcept;

nb::handle to_exception(const Error& error) noexcept;
void set_python_error(const Error& error) noexcept;

/// Bytes that are not UTF-8 become U+FFFD.
nb::object to_text(std::string_view utf8) noexcept;

template <class T>
T must(Result<T> result) {
    if (!result) {
        set_python_error(result.error());
        throw nb::python_error();
    }
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace vergence::python
