#include "support/pictures.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_PNM
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image.h>
#include <stb_image_write.h>

namespace test {
namespace {

using vergence::Pixels;

std::size_t offset_of(const Pixels& picture, std::uint32_t x, std::uint32_t y) {
    return (std::size_t{y} * picture.size.width + x) * 4;
}

Color pixel(const Pixels& picture, std::uint32_t x, std::uint32_t y) {
    const std::uint8_t* bytes = &picture.rgba.at(offset_of(picture, x, y));
    return {bytes[0], bytes[1], bytes[2]};
}

/// The sums of x, of y and of 1 over the pixels that match.
glm::dvec3 moments(const Pixels& picture, const std::function<bool(Color)>& matches) {
    glm::dvec3 sums(0.0);
    for (std::uint32_t y = 0; y < picture.size.height; ++y) {
        for (std::uint32_t x = 0; x < picture.size.width; ++x) {
            if (matches(pixel(picture, x, y))) sums += glm::dvec3(x + 0.5, y + 0.5, 1.0);
        }
    }
    return sums;
}

}  // namespace

Pixels load_png(const std::filesystem::path& file) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
        stbi_load(file.string().c_str(), &width, &height, nullptr, 4), &stbi_image_free);
    if (!bytes) throw std::runtime_error("cannot read " + file.string());
    Pixels picture{{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)}};
    picture.rgba.assign(bytes.get(), bytes.get() + offset_of(picture, 0, picture.size.height));
    return picture;
}

void save_png(const Pixels& picture, const std::filesystem::path& file) {
    if (stbi_write_png(file.string().c_str(), static_cast<int>(picture.size.width),
                       static_cast<int>(picture.size.height), 4, picture.rgba.data(), 0) == 0) {
        throw std::runtime_error("cannot write " + file.string());
    }
}

Pixels crop(const Pixels& picture, const vergence::Rect& part) {
    if (part.x + part.size.width > picture.size.width || part.y + part.size.height > picture.size.height) {
        throw std::out_of_range("the crop leaves the picture");
    }
    Pixels result{part.size};
    for (std::uint32_t y = part.y; y < part.y + part.size.height; ++y) {
        const std::uint8_t* row = &picture.rgba[offset_of(picture, part.x, y)];
        result.rgba.insert(result.rgba.end(), row, row + std::size_t{part.size.width} * 4);
    }
    return result;
}

Pixels eye_of(const Pixels& picture, vergence::Eye eye) {
    const std::uint32_t width = picture.size.width / 2;
    return crop(picture, {eye == vergence::Eye::left ? 0 : width, 0, {width, picture.size.height}});
}

Color color_at(const Pixels& picture, glm::vec2 uv) {
    const auto index = [](float share, std::uint32_t count) {
        return std::min(static_cast<std::uint32_t>(share * static_cast<float>(count)), count - 1);
    };
    return pixel(picture, index(uv.x, picture.size.width), index(uv.y, picture.size.height));
}

float share_of(const Pixels& picture, const std::function<bool(Color)>& matches) {
    return static_cast<float>(moments(picture, matches).z / picture.size.width / picture.size.height);
}

std::optional<glm::vec2> centroid_of(const Pixels& picture, const std::function<bool(Color)>& matches) {
    const glm::dvec3 sums = moments(picture, matches);
    if (sums.z == 0.0) return std::nullopt;
    return glm::vec2(sums.x / sums.z, sums.y / sums.z);
}

float mean_difference(const Pixels& first, const Pixels& second) {
    if (first.size != second.size) throw std::invalid_argument("the pictures differ in size");
    double sum = 0.0;
    for (std::size_t i = 0; i < first.rgba.size(); ++i) {
        if (i % 4 != 3) sum += std::abs(first.rgba[i] - second.rgba[i]);
    }
    return static_cast<float>(sum / (0.75 * static_cast<double>(first.rgba.size())));
}

}  // namespace test
