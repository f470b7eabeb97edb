#include "gltf/image_codec.hpp"

#include <cstdlib>
#include <cstring>
#include <limits>
#include <memory>
#include <vector>

#include <turbojpeg.h>

// stb inflates a PNG for as long as its data goes on, whatever the header said. It is compiled here, not linked, so
// that its buffers can be kept from growing.
namespace {

thread_local std::size_t largest_block = 0;

void* grow_block(void* block, std::size_t size) { return size > largest_block ? nullptr : std::realloc(block, size); }

/// stb copies an empty first chunk of data to a null pointer.
void copy_bytes(void* to, const void* from, std::size_t size) {
    if (size != 0) std::memcpy(to, from, size);
}

}  // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_MALLOC std::malloc
#define STBI_REALLOC grow_block
#define STBI_FREE std::free
#define memcpy copy_bytes
#include <stb_image.h>
#undef memcpy

namespace viewer::gltf {
namespace {

const stbi_uc* bytes_of(std::string_view encoded) { return reinterpret_cast<const stbi_uc*>(encoded.data()); }

// JPEGs are not left to stb, whose decoder writes past its tables when a file is damaged.
bool is_jpeg(std::string_view encoded) { return encoded.starts_with("\xFF\xD8"); }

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

    std::optional<vergence::Pixels> decode(vergence::Extent expected) const {
        if (size() != expected) return std::nullopt;
        vergence::Pixels pixels{expected, std::vector<std::uint8_t>(std::size_t{4} * expected.width * expected.height)};
        const bool is_ink = colors_ == TJCS_CMYK || colors_ == TJCS_YCCK;
        const int status = tjDecompress2(handle_.get(), bytes_of(encoded_), encoded_.size(), pixels.rgba.data(), width_,
                                         0, height_, is_ink ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS);
        if (!went_well(status)) return std::nullopt;
        for (std::size_t at = 0; is_ink && at < pixels.rgba.size(); at += 4) {
            // Each ink is stored as the light that it lets through.
            std::uint8_t* pixel = &pixels.rgba[at];
            for (int i = 0; i < 3; ++i) pixel[i] = static_cast<std::uint8_t>(pixel[i] * pixel[3] / 255);
            pixel[3] = 255;
        }
        return pixels;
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
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(bytes_of(encoded), static_cast<int>(encoded.size()), &width, &height, nullptr) == 0) {
        return std::nullopt;
    }
    return vergence::Extent{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

std::optional<vergence::Pixels> decode_image(std::string_view encoded, vergence::Extent size) {
    if (encoded.size() > std::numeric_limits<int>::max()) return std::nullopt;
    if (is_jpeg(encoded)) return JpegReader(encoded).decode(size);

    // Buffers grow by doubling. One gathers the packed data, another holds rows of up to 8 bytes a pixel.
    const std::size_t rows = (std::size_t{size.width} + 1) * 8 * size.height;
    largest_block = 2 * (encoded.size() + rows) + 4096;

    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
        stbi_load_from_memory(bytes_of(encoded), static_cast<int>(encoded.size()), &width, &height, nullptr, 4),
        stbi_image_free);
    if (!rgba || vergence::Extent{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)} != size) {
        return std::nullopt;
    }
    return vergence::Pixels{size, {rgba.get(), rgba.get() + std::size_t{4} * size.width * size.height}};
}

}  // namespace viewer::gltf
