#include "records.hpp"

#include <cstring>

namespace vergence::python {
namespace {

/// Shorter than Python's own for arrays, floats and enumerators.
std::string shown(nb::handle value) {
    if (nb::isinstance<nb::float_>(value)) return nb::str("{:.6g}").format(value).c_str();
    if (nb::hasattr(value, "_value_")) return nb::str(value).c_str();
    if (!nb::hasattr(value, "ndim")) return nb::repr(value).c_str();
    if (nb::cast<int>(value.attr("size")) > 16) return nb::str("<array of {}>").format(value.attr("shape")).c_str();
    std::string text;
    for (const nb::handle item : nb::cast<int>(value.attr("ndim")) == 1 ? value.attr("tolist")() : nb::borrow(value))
        text += (text.empty() ? "" : ", ") + shown(item);
    return '(' + text + ')';
}

}  // namespace

const char* unqualified(const char* name) {
    const char* const colon = std::strrchr(name, ':');
    return colon != nullptr ? colon + 1 : name;
}

void add_repr(nb::handle type, std::vector<const char*> attributes) {
    if (nb::cast<bool>(type.attr("__dict__").attr("__contains__")("__repr__"))) nb::delattr(type, "__repr__");
    nb::cpp_function_def(
        [attributes = std::move(attributes)](nb::handle self) {
            std::string text;
            for (const char* attribute : attributes)
                text.append(text.empty() ? "" : ", ").append(attribute).append("=").append(shown(self.attr(attribute)));
            return nb::cast<std::string>(self.type().attr("__qualname__")) + '(' + text + ')';
        },
        nb::scope(type), nb::name("__repr__"), nb::is_method());
}

void set_attributes(nb::handle options, const nb::kwargs& changes) {
    for (const auto& [name, value] : changes) {
        if (!nb::hasattr(options, name)) throw nb::type_error(nb::str("there is no option {!r}").format(name).c_str());
        try {
            nb::setattr(options, name, value);
        } catch (const nb::python_error& error) {
            if (!error.matches(PyExc_TypeError)) throw;
            throw nb::type_error(nb::str("the option {!r} cannot be {!r}").format(name, value).c_str());
        }
    }
}

}  // namespace vergence::python
