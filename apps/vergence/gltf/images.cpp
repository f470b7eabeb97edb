#include "gltf/images.hpp"

#include <algorithm>
#include <array>

#include "gltf/image_codec.hpp"
#include "gltf/limits.hpp"

namespace viewer::gltf {
namespace {

/// How much to read to find the size. A JPEG can have a thumbnail and a colour profile before it.
constexpr std::array<std::uint64_t, 3> header_sizes{4U << 10U, 256U << 10U, 16U << 20U};

constexpr const char* left_out = "a texture is left out: ";

std::array<std::optional<TextureMap>*, 5> maps_of(Material& material) {
    return {&material.base_color_map, &material.metal_rough_map, &material.normal_map, &material.occlusion_map,
            &material.emissive_map};
}

std::uint64_t area(vergence::Extent size) { return std::uint64_t{size.width} * size.height; }

}  // namespace

Images::Images(Json root, std::span<Material> materials, UriReader& uris, Buffers& buffers, Job& job)
    : buffers_(buffers), job_(job) {
    // Exporters often list one picture once for every material that uses it.
    std::map<std::pair<std::string_view, std::uint32_t>, std::size_t> by_source;
    for (Material& material : materials) {
        for (const std::optional<TextureMap>* map : maps_of(material)) {
            if (!*map || slots_.contains((*map)->image)) continue;
            const Json image = root["images"].item((*map)->image);
            const auto [known, is_new] =
                by_source.try_emplace({image["uri"].text(), image["bufferView"].integer()}, encoded_.size());
            slots_[(*map)->image] = known->second;
            if (!is_new) continue;
            auto encoded =
                find(image, (*map)->image, uris).and_then([this](Encoded found) { return measured(std::move(found)); });
            if (!encoded) job_.warn(left_out + encoded.error());
            encoded_.push_back(encoded ? std::move(*encoded) : Encoded{});
        }
    }
}

OrComplaint<Images::Encoded> Images::find(Json image, std::uint32_t index, UriReader& uris) {
    Encoded encoded{.label = "images[" + std::to_string(index) + "]", .view = image["bufferView"]};
    if (encoded.view) {
        buffers_.forecast(encoded.view);
        encoded.on_disk = buffers_.place_on_disk(encoded.view);
        return encoded;
    }
    const std::string_view uri = image["uri"].text();
    if (is_embedded(uri)) {
        return uris.read(uri).map([&](Blob bytes) {
            encoded.embedded = std::move(bytes);
            return std::move(encoded);
        });
    }
    encoded.label = "\"" + excerpt(uri) + "\"";
    return uris.find(uri).map([&](FileRange range) {
        encoded.on_disk = std::move(range);
        return std::move(encoded);
    });
}

OrComplaint<Images::Encoded> Images::measured(Encoded encoded) {
    if (encoded.on_disk) {
        for (const std::uint64_t length : header_sizes) {
            job_.advance();
            const OrComplaint<Blob> head = peek(encoded.on_disk->part(0, length));
            if (!head) return tl::make_unexpected(encoded.label + " " + head.error());
            encoded.size = measure_image(head->view());
            if (encoded.size || length >= encoded.on_disk->size) break;
        }
    } else {
        encoded.size = measure_image(encoded.view ? buffers_.view(encoded.view) : encoded.embedded.view());
    }
    if (!encoded.size || std::max(encoded.size->width, encoded.size->height) > vergence::max_image_side) {
        return tl::make_unexpected(encoded.label + " is not a PNG, JPEG or WebP of at most " +
                                   std::to_string(vergence::max_image_side) + " pixels a side");
    }
    limits::texels.check(texels_ += area(*encoded.size));
    if (encoded.on_disk && !encoded.view) job_.forecast(encoded.on_disk->size);
    return encoded;
}

OrComplaint<vergence::Pixels> Images::decode(const Encoded& encoded) {
    std::optional<vergence::Pixels> pixels;
    if (encoded.view || !encoded.on_disk) {
        pixels = decode_image(encoded.view ? buffers_.view(encoded.view) : encoded.embedded.view(), *encoded.size);
    } else {
        const OrComplaint<Blob> bytes = read_file(*encoded.on_disk, job_);
        if (!bytes) return tl::make_unexpected(encoded.label + " " + bytes.error());
        pixels = decode_image(bytes->view(), *encoded.size);
    }
    if (!pixels) return tl::make_unexpected(encoded.label + " is damaged");
    return std::move(*pixels);
}

void Images::decode_into(Scene& scene) {
    std::vector<std::optional<std::uint32_t>> places(encoded_.size());
    for (std::size_t slot = 0; slot < encoded_.size(); ++slot) {
        const Encoded encoded = std::move(encoded_[slot]);
        if (!encoded.size) continue;
        if (auto pixels = decode(encoded)) {
            places[slot] = static_cast<std::uint32_t>(scene.images.size());
            scene.images.push_back(std::move(*pixels));
        } else {
            job_.warn(left_out + pixels.error());
        }
        job_.advance(area(*encoded.size));
    }

    for (Material& material : scene.materials) {
        for (std::optional<TextureMap>* map : maps_of(material)) {
            if (!*map) continue;
            if (const auto place = places[slots_.at((*map)->image)]) {
                (*map)->image = *place;
                continue;
            }
            // These factors are meant to be masked by their maps: alone they would make all of it glow, or metal.
            if (map == &material.emissive_map) material.emissive = glm::vec3(0.0F);
            if (map == &material.metal_rough_map) material.metallic = 0.0F;
            map->reset();
        }
    }
}

}  // namespace viewer::gltf
