#include "graphics/pixel_conversion.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include <fmt/core.h>

namespace vergence::detail {
namespace {

/// `Red` and `Blue` are those channels' places among a pixel's `Bytes`.
template <std::size_t Bytes, std::size_t Red, std::size_t Blue>
void convert_row(const std::uint8_t* from, std::uint8_t* to, std::size_t width) {
    for (std::size_t x = 0; x < width; ++x, from += Bytes, to += 4) {
        std::array<std::uint8_t, 4> pixel{from[Red], from[(Red + Blue) / 2], from[Blue], 255};
        if constexpr (Bytes == 4) pixel[3] = from[3];
        std::memcpy(to, pixel.data(), 4);
    }
}

void copy_row(const std::uint8_t* from, std::uint8_t* to, std::size_t width) { std::memcpy(to, from, 4 * width); }

struct Converter {
    std::ptrdiff_t bytes;
    void (*row)(const std::uint8_t*, std::uint8_t*, std::size_t);
};

/// By `PixelLayout`.
constexpr std::array<Converter, 5> converters{{{1, convert_row<1, 0, 0>},
                                               {3, convert_row<3, 0, 2>},
                                               {3, convert_row<3, 2, 0>},
                                               {4, copy_row},
                                               {4, convert_row<4, 2, 0>}}};

}  // namespace

Result<> convert(const PixelView& view, std::uint32_t longest_side, Pixels& pixels) {
    const auto refuse = [](std::string cause) { return fail(ErrorCode::invalid_argument, std::move(cause)); };
    const auto [width, height] = view.size;
    const std::uint32_t longest = std::min(longest_side, max_image_side);
    if (view.data == nullptr) return refuse("the picture's data is null");
    if (std::min(width, height) == 0 || std::max(width, height) > longest)
        return refuse(fmt::format("a picture of {}x{} is out of range (1 to {} a side)", width, height, longest));
    if (static_cast<std::size_t>(view.layout) >= converters.size()) return refuse("that is no pixel layout");

    const Converter& converter = converters[static_cast<std::size_t>(view.layout)];
    const std::ptrdiff_t row = converter.bytes * width;
    const std::ptrdiff_t stride = view.stride != 0 ? view.stride : row;
    if (stride > -row && stride < row)
        return refuse(fmt::format("a stride of {} bytes is shorter than a row, which has {}", stride, row));

    pixels.size = view.size;
    pixels.rgba.resize(std::size_t{4} * width * height);
    for (std::uint32_t y = 0; y < height; ++y)
        converter.row(view.data + stride * y, &pixels.rgba[std::size_t{4} * width * y], width);
    return {};
}

}  // namespace vergence::detail

vergence::Result<vergence::Pixels> vergence::to_pixels(const PixelView& view) {
    Pixels pixels;
    return detail::convert(view, max_image_side, pixels).map([&] { return std::move(pixels); });
}
