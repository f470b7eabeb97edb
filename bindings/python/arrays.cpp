#include "arrays.hpp"

#include <algorithm>
#include <array>

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#include <numpy/arrayobject.h>

namespace vergence::python {
namespace {

PyArrayObject* as_array(nb::handle object) { return reinterpret_cast<PyArrayObject*>(object.ptr()); }

}  // namespace

void import_numpy() {
    if (_import_array() < 0) throw nb::python_error();
}

nb::object make_array(Number type, std::initializer_list<Axis> axes, const void* data, nb::handle owner) noexcept {
    constexpr std::array types{NPY_UINT8, NPY_UINT32, NPY_FLOAT32, NPY_FLOAT64};
    std::array<npy_intp, 3> lengths{};
    std::array<npy_intp, 3> strides{};
    std::ranges::transform(axes, lengths.begin(), &Axis::length);
    std::ranges::transform(axes, strides.begin(), &Axis::stride);
    nb::object view = nb::steal(PyArray_New(&PyArray_Type, static_cast<int>(axes.size()), lengths.data(),
                                            types[static_cast<std::size_t>(type)], strides.data(),
                                            const_cast<void*>(data), 0, NPY_ARRAY_WRITEABLE, nullptr));
    if (!view) return view;
    if (!owner) return nb::steal(PyArray_NewCopy(as_array(view), NPY_CORDER));
    return PyArray_SetBaseObject(as_array(view), owner.inc_ref().ptr()) == 0 ? view : nb::object();
}

bool read_numbers(nb::handle source, std::span<double> numbers) noexcept {
    if (PyUnicode_Check(source.ptr()) || PyBytes_Check(source.ptr()) ||
        PySequence_Size(source.ptr()) != std::ssize(numbers)) {
        PyErr_Clear();
        return false;
    }
    for (Py_ssize_t index = 0; double& number : numbers) {
        const nb::object item = nb::steal(PySequence_GetItem(source.ptr(), index++));
        const bool is_real = item && !PyArray_Check(item.ptr()) && !PyArray_IsScalar(item.ptr(), ComplexFloating);
        if (is_real) number = PyFloat_AsDouble(item.ptr());
        if (is_real && PyErr_Occurred() == nullptr) continue;
        PyErr_Clear();
        return false;
    }
    return true;
}

PixelArray::PixelArray(nb::handle source, std::optional<PixelLayout> layout)
    : array_(nb::steal(PyArray_FROM_O(source.ptr()))) {
    if (!array_) throw nb::python_error();
    PyArrayObject* array = as_array(array_);
    if (PyArray_TYPE(array) != NPY_UINT8)
        throw nb::type_error("a picture must be an array of uint8; convert it with astype(numpy.uint8)");
    const int axes = PyArray_NDIM(array);
    const npy_intp channels = axes == 3 ? PyArray_DIM(array, 2) : 1;
    if (axes < 2 || axes > 3 || (channels != 1 && channels != 3 && channels != 4))
        throw nb::value_error("a picture's shape must be (height, width), or (height, width, channels) with 1, 3 or 4");
    if (PyArray_SIZE(array) == 0 || std::max(PyArray_DIM(array, 0), PyArray_DIM(array, 1)) > npy_intp{max_image_side})
        throw nb::value_error("a picture's sides must be 1 to 16384 pixels");

    using enum PixelLayout;
    view_.layout = layout.value_or(channels == 1 ? grey : channels == 3 ? rgb : rgba);
    if (channels != (view_.layout == grey ? 1 : view_.layout == rgb || view_.layout == bgr ? 3 : 4))
        throw nb::value_error("the picture has another number of channels than its layout");

    const npy_intp row = channels * PyArray_DIM(array, 1);
    if (PyArray_STRIDE(array, 1) != channels || (channels > 1 && PyArray_STRIDE(array, 2) != 1) ||
        std::abs(PyArray_STRIDE(array, 0)) < row) {
        array_ = nb::steal(PyArray_NewCopy(array, NPY_CORDER));
        if (!array_) throw nb::python_error();
        array = as_array(array_);
    }
    view_.data = static_cast<const std::uint8_t*>(PyArray_DATA(array));
    view_.size = {static_cast<std::uint32_t>(PyArray_DIM(array, 1)), static_cast<std::uint32_t>(PyArray_DIM(array, 0))};
    view_.stride = PyArray_STRIDE(array, 0);
}

nb::object to_array(Pixels&& pixels) {
    if (pixels.rgba.empty()) return nb::none();
    auto* const kept = new Pixels(std::move(pixels));
    const nb::capsule owner(kept, [](void* old) noexcept { delete static_cast<Pixels*>(old); });
    const auto [width, height] = kept->size;
    return make_array(Number::u8, {{height, std::ptrdiff_t{4} * width}, {width, 4}, {4, 1}}, kept->rgba.data(), owner);
}

}  // namespace vergence::python
