#pragma once

#include <array>
#include <cmath>

#include <vergence/alias.hpp>
#include <vergence/graphics.hpp>
#include <vergence/sides.hpp>
#include <vergence/time.hpp>

#include "arrays.hpp"
#include "values.hpp"

namespace vergence::python {

/// The classes that stand for `Graphics` and `Texture`, whose own types are hidden.
template <class Pointer>
struct Shared {
    Pointer pointer;
};

}  // namespace vergence::python

// NOLINTBEGIN(readability-identifier-naming): the names are nanobind's.
/// How the library's plain values cross into Python and back.
namespace nanobind::detail {

template <class Number>
inline constexpr auto array_name = const_name<std::is_same_v<Number, double>>("numpy.typing.NDArray[numpy.float64]",
                                                                              "numpy.typing.NDArray[numpy.float32]");

template <class Number>
inline constexpr auto vector_name = const_name<std::is_same_v<Number, double>>(
    io_name("numpy.typing.ArrayLike", "numpy.typing.NDArray[numpy.float64]"),
    io_name("numpy.typing.ArrayLike", "numpy.typing.NDArray[numpy.float32]"));

/// A field is a view of its object, so that `pose.position[1] = 0` works. All else is a copy.
inline handle owner_under(rv_policy policy, const cleanup_list* cleanup) {
    return policy == rv_policy::reference_internal && cleanup != nullptr ? cleanup->self() : nullptr;
}

template <class Vector, class Number, std::size_t Length>
struct vector_caster {
    NB_TYPE_CASTER(Vector, vector_name<Number>)

    bool from_python(handle source, std::uint8_t, cleanup_list*) noexcept {
        std::array<double, Length> numbers{};
        if (!vergence::python::read_numbers(source, numbers)) return false;
        for (std::size_t i = 0; i < Length; ++i) (&value.x)[i] = static_cast<Number>(numbers[i]);
        return true;
    }

    template <class Given, enable_if_t<!std::is_pointer_v<std::remove_reference_t<Given>>> = 0>
    static handle from_cpp(Given&& vector, rv_policy policy, cleanup_list* cleanup) noexcept {
        const handle owner = std::is_lvalue_reference_v<Given> ? owner_under(policy, cleanup) : handle();
        return make_array(vergence::python::number_of<Number>, {{Length, sizeof(Number)}}, &vector, owner).release();
    }
};

template <glm::length_t Length, class Number>
struct type_caster<glm::vec<Length, Number>> : vector_caster<glm::vec<Length, Number>, Number, Length> {};

template <>
struct type_caster<glm::quat> : vector_caster<glm::quat, float, 4> {};

/// Rows come first, as in NumPy, so a matrix acts on column vectors.
template <class Number>
struct type_caster<glm::mat<4, 4, Number>> {
    using Matrix = glm::mat<4, 4, Number>;
    NB_TYPE_CASTER(Matrix, array_name<Number>)

    template <class Given, enable_if_t<!std::is_pointer_v<std::remove_reference_t<Given>>> = 0>
    static handle from_cpp(Given&& matrix, rv_policy policy, cleanup_list* cleanup) noexcept {
        const handle owner = std::is_lvalue_reference_v<Given> ? owner_under(policy, cleanup) : handle();
        return make_array(vergence::python::number_of<Number>, {{4, sizeof(Number)}, {4, 4 * sizeof(Number)}}, &matrix,
                          owner)
            .release();
    }
};

/// A list of points is one array, with a row for each.
template <glm::length_t Length>
struct type_caster<std::vector<glm::vec<Length, float>>> {
    using Point = glm::vec<Length, float>;
    NB_TYPE_CASTER(std::vector<Point>, io_name("numpy.typing.ArrayLike", "numpy.typing.NDArray[numpy.float32]"))

    bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
        list_caster<Value, Point> list;
        const bool is_read = list.from_python(source, flags, cleanup);
        value = std::move(list.value);
        return is_read;
    }

    static handle from_cpp(const Value& points, rv_policy, cleanup_list*) noexcept {
        return make_array(vergence::python::Number::f32, {{std::ssize(points), sizeof(Point)}, {Length, sizeof(float)}},
                          points.data())
            .release();
    }
};

/// Seconds.
template <class Rep, class Period>
struct type_caster<std::chrono::duration<Rep, Period>> {
    using Span = std::chrono::duration<Rep, Period>;
    NB_TYPE_CASTER(Span, const_name("float"))

    bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
        constexpr double longest = 4e9;  // Twice this still fits in nanoseconds.
        make_caster<double> seconds;
        if (!seconds.from_python(source, flags, cleanup) || std::isnan(seconds.value)) return false;
        const std::chrono::duration<double> exact(std::clamp(seconds.value, -longest, longest));
        value = std::chrono::duration_cast<Span>(std::chrono::round<vergence::Duration>(exact));
        return true;
    }

    static handle from_cpp(Span span, rv_policy, cleanup_list*) noexcept {
        return PyFloat_FromDouble(std::chrono::duration<double>(span).count());
    }
};

template <>
struct type_caster<vergence::Time> {
    NB_TYPE_CASTER(vergence::Time, const_name("float"))

    bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
        make_caster<vergence::Duration> since;
        const bool is_read = since.from_python(source, flags, cleanup);
        if (is_read) value = Value(since.value);
        return is_read;
    }

    static handle from_cpp(Value time, rv_policy policy, cleanup_list* cleanup) noexcept {
        return make_caster<vergence::Duration>::from_cpp(time.time_since_epoch(), policy, cleanup);
    }
};

template <>
struct type_caster<vergence::Extent> {
    NB_TYPE_CASTER(vergence::Extent, io_name("collections.abc.Sequence[int]", "vergence.values.Extent"))

    bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
        make_caster<std::array<std::uint32_t, 2>> sides;
        const bool is_read = sides.from_python(source, flags, cleanup);
        if (is_read) value = {sides.value[0], sides.value[1]};
        return is_read;
    }

    static handle from_cpp(Value size, rv_policy, cleanup_list*) noexcept {
        return vergence::python::call(vergence::python::value_types().extent, int_(size.width), int_(size.height));
    }
};

template <class Side, class T>
struct type_caster<vergence::Pair<Side, T>> {
    using Both = vergence::Pair<Side, T>;
    NB_TYPE_CASTER(Both, io_name("collections.abc.Iterable", "vergence.values.Pair") + const_name("[") +
                             make_caster<T>::Name + const_name("]"))

    bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
        make_caster<std::array<T, 2>> both;
        const bool is_read = both.from_python(source, flags, cleanup);
        if (is_read) value = {std::move(both.value[0]), std::move(both.value[1])};
        return is_read;
    }

    static handle from_cpp(const Value& both, rv_policy, cleanup_list* cleanup) noexcept {
        const auto copy = [&](const T& one) { return steal(make_caster<T>::from_cpp(one, rv_policy::copy, cleanup)); };
        return vergence::python::call(vergence::python::value_types().pair, copy(both.left), copy(both.right));
    }
};

template <>
struct type_caster<vergence::Alias> {
    NB_TYPE_CASTER(vergence::Alias, const_name("vergence.values.Alias"))

    bool from_python(handle source, std::uint8_t, cleanup_list*) noexcept {
        std::uint8_t number = 0;
        const bool is_read = source.type().is(vergence::python::value_types().alias) &&
                             try_cast(getattr(source, "_value_", none()), number) && number < vergence::max_aliases;
        value = static_cast<Value>(number);
        return is_read;
    }

    static handle from_cpp(Value alias, rv_policy, cleanup_list*) noexcept {
        return vergence::python::call(vergence::python::value_types().alias, int_(static_cast<int>(alias)));
    }
};

/// An array of RGBA bytes, or None.
template <>
struct type_caster<vergence::Pixels> {
    NB_TYPE_CASTER(vergence::Pixels, const_name("numpy.typing.NDArray[numpy.uint8]"))

    bool from_python(handle source, std::uint8_t, cleanup_list*) noexcept try {
        if (!source.is_none()) value = vergence::python::must(to_pixels(vergence::python::PixelArray(source).view()));
        return true;
    } catch (const std::exception&) {
        return false;
    }

    static handle from_cpp(Value pixels, rv_policy, cleanup_list*) noexcept {
        return vergence::python::to_array(std::move(pixels)).release();
    }
};

template <class Pointer>
struct shared_caster {
    using Holder = vergence::python::Shared<Pointer>;
    NB_TYPE_CASTER(Pointer, make_caster<Holder>::Name)

    bool from_python(handle source, std::uint8_t, cleanup_list*) noexcept {
        if (source.is_none()) return true;
        if (!isinstance<Holder>(source) || !inst_ready(source)) return false;
        value = inst_ptr<Holder>(source)->pointer;
        return true;
    }

    static handle from_cpp(const Pointer& pointer, rv_policy, cleanup_list* cleanup) noexcept {
        return pointer ? make_caster<Holder>::from_cpp(Holder{pointer}, rv_policy::move, cleanup) : none().release();
    }
};

template <>
struct type_caster<vergence::Graphics> : shared_caster<vergence::Graphics> {};
template <>
struct type_caster<vergence::Texture> : shared_caster<vergence::Texture> {};

/// A list of copies, which outlive the frame that they were in.
template <class T>
struct type_caster<std::span<const T>> {
    NB_TYPE_CASTER(std::span<const T>, make_caster<std::vector<T>>::Name)

    static handle from_cpp(Value items, rv_policy, cleanup_list* cleanup) noexcept {
        return make_caster<std::vector<T>>::from_cpp(std::vector(items.begin(), items.end()), rv_policy::move, cleanup);
    }
};

template <>
struct type_caster<vergence::Error> {
    NB_TYPE_CASTER(vergence::Error, const_name("vergence.values.Error"))

    static handle from_cpp(const Value& error, rv_policy, cleanup_list*) noexcept {
        return vergence::python::to_exception(error);
    }
};

/// A failure is raised.
template <class T>
struct type_caster<vergence::Result<T>> {
    using Caster = make_caster<std::conditional_t<std::is_void_v<T>, void_type, T>>;
    static constexpr auto Name = Caster::Name;

    static handle from_cpp(vergence::Result<T>&& result, rv_policy policy, cleanup_list* cleanup) noexcept {
        if (!result) {
            vergence::python::set_python_error(result.error());
            return {};
        }
        if constexpr (std::is_void_v<T>) {
            return none().release();
        } else {
            return Caster::from_cpp(std::move(*result), policy, cleanup);
        }
    }
};

}  // namespace nanobind::detail
// NOLINTEND(readability-identifier-naming)
