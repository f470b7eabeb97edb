#include "values.hpp"

namespace vergence::python {
namespace {

ValueTypes types;

}  // namespace

void import_value_types() {
    const nb::module_ values = nb::module_::import_("vergence.values");
    const auto keep = [&](const char* name) { return nb::getattr(values, name).release(); };
    types = {keep("make_error"), keep("Extent"), keep("Pair"), keep("Alias")};
}

const ValueTypes& value_types() { return types; }

nb::handle call(nb::handle function, const nb::object& first, const nb::object& second) noexcept {
    if (PyErr_Occurred() != nullptr) return {};
    return PyObject_CallFunctionObjArgs(function.ptr(), first.ptr(), second.ptr(), nullptr);
}

nb::object to_text(std::string_view utf8) noexcept {
    const char* const bytes = utf8.data();
    return nb::steal(PyUnicode_DecodeUTF8(bytes, std::ssize(utf8), "replace"));
}

nb::handle to_exception(const Error& error) noexcept {
    return call(types.make_error, nb::int_(static_cast<int>(error.code)), to_text(error.message));
}

void set_python_error(const Error& error) noexcept {
    if (const nb::object exception = nb::steal(to_exception(error)))
        PyErr_SetObject(exception.type().ptr(), exception.ptr());
}

}  // namespace vergence::python
