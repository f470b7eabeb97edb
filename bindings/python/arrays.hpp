#pragma once

#include <optional>
#include <span>

#include <vergence/pixels.hpp>

#include "third_party.hpp"

/// NumPy arrays, through its C interface, which makes a small one several times as fast as any other way.
namespace vergence::python {

void import_numpy();

enum class Number { u8, u32, f32, f64 };

template <class T>
constexpr Number number_of = std::is_same_v<T, double> ? Number::f64 : Number::f32;

struct Axis {
    std::ptrdiff_t length;
    std::ptrdiff_t stride;  ///< Bytes.
};

/// With an `owner`, a view of its memory, which it keeps alive. Otherwise a copy. Null if Python has an error.
nb::object make_array(Number type, std::initializer_list<Axis> axes, const void* data, nb::handle owner = {}) noexcept;

/// From any sequence or array of so many real numbers.
bool read_numbers(nb::handle source, std::span<double> numbers) noexcept;

/// A picture in an array of bytes: height by width, by 1, 3 or 4 channels. It is copied only if a row's bytes are not
/// next to each other. It throws if the array is no such thing.
class PixelArray {
public:
    /// With no layout it is grey, RGB or RGBA.
    explicit PixelArray(nb::handle source, std::optional<PixelLayout> layout = {});

    const PixelView& view() const { return view_; }

private:
    nb::object array_;
    PixelView view_;
};

/// Height by width by 4, with no copy. None for no pixels.
nb::object to_array(Pixels&& pixels);

}  // namespace vergence::python
