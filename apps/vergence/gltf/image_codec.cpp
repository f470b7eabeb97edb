#include "gltf/image_codec.hpp"

#include <limits>
#include <memory>
#include <vector>

#include <spng.h>
#include <turbojpeg.h>
#include <webp/decode.h>

namespace viewer::gltf {
namespace {

const std::uint8_t* bytes_of(std::string_view encoded) { return reinterpret_cast<const std::uint8_t*>(encoded.data()); }

bool is_jpeg(std::string_view encoded) { return encoded.starts_with("\xFF\xD8"); }
bool is_webp(std::string_view encoded) { return encoded.starts_with("RIFF"); }

/// Checksums are not checked: some exporters write wrong ones.
std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> open_png(std::string_view encoded) {
    constexpr std::size_t most_metadata = 64U << 20U;
    std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
    spng_set_crc_action(png.get(), SPNG_CRC_USE, SPNG_CRC_USE);
    spng_set_chunk_limits(png.get(), most_metadata, most_metadata);
    spng_set_png_buffer(png.get(), encoded.data(), encoded.size());
    return png;
}

class JpegReader {
public:
    explicit JpegReader(std::string_view encoded) : encoded_(encoded) {
        int sampling = 0;
        is_sound_ = handle_ && went_well(tjDecompressHeader3(handle_.get(), bytes_of(encoded), encoded.size(), &width_,
                                                             &height_, &sampling, &colors_));
    }

    std::optional<vergence::Extent> size() const {
        if (!is_sound_ || width_ < 1 || height_ < 1) return std::nullopt;
        return vergence::Extent{static_cast<std::uint32_t>(width_), static_cast<std::uint32_t>(height_)};
    }

    bool decode(vergence::Pixels& pixels) const {
        const bool is_ink = colors_ == TJCS_CMYK || colors_ == TJCS_YCCK;
        const int status = tjDecompress2(handle_.get(), bytes_of(encoded_), encoded_.size(), pixels.rgba.data(), width_,
                                         0, height_, is_ink ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS);
        if (!went_well(status)) return false;
        for (std::size_t at = 0; is_ink && at < pixels.rgba.size(); at += 4) {
            // Each ink is stored as the light that it lets through.
            std::uint8_t* pixel = &pixels.rgba[at];
            for (int i = 0; i < 3; ++i) pixel[i] = static_cast<std::uint8_t>(pixel[i] * pixel[3] / 255);
            pixel[3] = 255;
        }
        return true;
    }

private:
    /// A warning is for such things as stray bytes between markers, which many cameras write.
    bool went_well(int status) const { return status == 0 || tjGetErrorCode(handle_.get()) == TJERR_WARNING; }

    std::unique_ptr<void, int (*)(tjhandle)> handle_{tjInitDecompress(), tjDestroy};
    std::string_view encoded_;
    int width_ = 0;
    int height_ = 0;
    int colors_ = 0;
    bool is_sound_ = false;
};

}  // namespace

std::optional<vergence::Extent> measure_image(std::string_view encoded) {
    if (encoded.size() > std::numeric_limits<int>::max()) return std::nullopt;
    if (is_jpeg(encoded)) return JpegReader(encoded).size();
    if (int width = 0, height = 0;
        is_webp(encoded) && WebPGetInfo(bytes_of(encoded), encoded.size(), &width, &height) != 0) {
        return vergence::Extent{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    }
    spng_ihdr header{};
    if (spng_get_ihdr(open_png(encoded).get(), &header) != 0) return std::nullopt;
    return vergence::Extent{header.width, header.height};
}

std::optional<vergence::Pixels> decode_image(std::string_view encoded, vergence::Extent size) {
    if (measure_image(encoded) != size) return std::nullopt;
    vergence::Pixels pixels{size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
    std::vector<std::uint8_t>& rgba = pixels.rgba;
    bool decoded = false;
    if (is_jpeg(encoded)) {
        decoded = JpegReader(encoded).decode(pixels);
    } else if (is_webp(encoded)) {
        const auto stride = static_cast<int>(4 * size.width);
        decoded = WebPDecodeRGBAInto(bytes_of(encoded), encoded.size(), rgba.data(), rgba.size(), stride) != nullptr;
    } else {
        decoded =
            spng_decode_image(open_png(encoded).get(), rgba.data(), rgba.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS) == 0;
    }
    return decoded ? std::optional(std::move(pixels)) : std::nullopt;
}

}  // namespace viewer::gltf
