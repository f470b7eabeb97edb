#include "graphics/direct3d/formats.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace vergence::detail::direct3d {

Formats formats_of(PixelFormat format) {
    const auto color = [](DXGI_FORMAT typed, DXGI_FORMAT typeless) { return Formats{typed, typeless, typed}; };
    switch (format) {
    case PixelFormat::rgba8_srgb: return color(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, DXGI_FORMAT_R8G8B8A8_TYPELESS);
    case PixelFormat::bgra8_srgb: return color(DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, DXGI_FORMAT_B8G8R8A8_TYPELESS);
    case PixelFormat::rgba8_plain: return color(DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_R8G8B8A8_TYPELESS);
    case PixelFormat::bgra8_plain: return color(DXGI_FORMAT_B8G8R8A8_UNORM, DXGI_FORMAT_B8G8R8A8_TYPELESS);
    case PixelFormat::rgba16_float: return color(DXGI_FORMAT_R16G16B16A16_FLOAT, DXGI_FORMAT_R16G16B16A16_TYPELESS);
    case PixelFormat::depth32_float: return {DXGI_FORMAT_D32_FLOAT, DXGI_FORMAT_R32_TYPELESS, DXGI_FORMAT_R32_FLOAT};
    case PixelFormat::depth16: return {DXGI_FORMAT_D16_UNORM, DXGI_FORMAT_R16_TYPELESS, DXGI_FORMAT_R16_UNORM};
    case PixelFormat::depth32_stencil8:
        return {DXGI_FORMAT_D32_FLOAT_S8X24_UINT, DXGI_FORMAT_R32G8X24_TYPELESS, DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS};
    case PixelFormat::depth24_stencil8:
        return {DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_R24G8_TYPELESS, DXGI_FORMAT_R24_UNORM_X8_TYPELESS};
    }
    return {};
}

PixelFormat drawn_format(const ImageSpec& spec) {
    if (spec.plain_view && spec.format == PixelFormat::rgba8_srgb) return PixelFormat::rgba8_plain;
    if (spec.plain_view && spec.format == PixelFormat::bgra8_srgb) return PixelFormat::bgra8_plain;
    return spec.format;
}

Result<PixelFormat> color_format_of(DXGI_FORMAT format) {
    for (const PixelFormat known : {PixelFormat::rgba8_srgb, PixelFormat::bgra8_srgb, PixelFormat::rgba8_plain,
                                    PixelFormat::bgra8_plain, PixelFormat::rgba16_float}) {
        if (format == formats_of(known).typed || format == formats_of(known).typeless) return known;
    }
    return fail(ErrorCode::invalid_argument,
                fmt::format("the texture's DXGI_FORMAT is {}; it must be R8G8B8A8 or B8G8R8A8 (UNORM, UNORM_SRGB or "
                            "TYPELESS), or R16G16B16A16 (FLOAT or TYPELESS)",
                            static_cast<int>(format)));
}

std::uint32_t sample_counts(const std::function<bool(DXGI_FORMAT, std::uint32_t)>& is_supported) {
    constexpr std::array formats{PixelFormat::rgba8_srgb, PixelFormat::bgra8_srgb, PixelFormat::rgba16_float,
                                 PixelFormat::depth32_float, PixelFormat::depth32_stencil8};
    constexpr std::uint32_t most = 32;
    std::uint32_t sum = 1;
    for (std::uint32_t count = 2; count <= most; count *= 2) {
        const auto has_count = [&](PixelFormat format) { return is_supported(formats_of(format).typed, count); };
        if (std::ranges::all_of(formats, has_count)) sum += count;
    }
    return sum;
}

}  // namespace vergence::detail::direct3d
