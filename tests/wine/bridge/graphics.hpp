// What the bridge needs from the program's graphics API: images to hand out, and their pixels.
#pragma once

#include <cstring>

#include "formats.hpp"

namespace bridge {

struct Shape {
    Format format;
    uint32_t width, height, layers, mips;
    XrSwapchainUsageFlags usage;

    size_t row_bytes() const { return size_t{width} * format.bytes; }
    size_t layer_bytes() const { return row_bytes() * height; }
    size_t bytes() const { return layer_bytes() * layers; }

    // Packs one layer whose rows are `pitch` bytes apart.
    void pack(const void* rows, ptrdiff_t pitch, std::byte* to) const {
        for (uint32_t y = 0; y < height; ++y)
            std::memcpy(to + y * row_bytes(), static_cast<const std::byte*>(rows) + y * pitch, row_bytes());
    }
};

class Image {
public:
    virtual ~Image() = default;
    // Fills in element `index` of the program's array of XrSwapchainImage structs.
    virtual void describe(XrSwapchainImageBaseHeader* array, size_t index) const = 0;
    // Waits for the program's drawing, then writes mip 0 of each layer: packed rows, top first.
    virtual void read(std::byte* pixels) = 0;
};

class Graphics {
public:
    virtual ~Graphics() = default;
    // 0 if the API has no such format.
    virtual int64_t name_of(const Format&) const = 0;
    virtual XrStructureType image_type() const = 0;
    virtual std::unique_ptr<Image> create_image(const Shape&) = 0;
    // Whether the program counts rows from the bottom.
    virtual bool bottom_up() const { return false; }
};

std::unique_ptr<Graphics> make_graphics(const XrGraphicsBindingD3D11KHR&);
std::unique_ptr<Graphics> make_graphics(const XrGraphicsBindingD3D12KHR&);
std::unique_ptr<Graphics> make_graphics(const XrGraphicsBindingOpenGLWin32KHR&);
std::unique_ptr<Graphics> make_graphics(const XrGraphicsBindingVulkanKHR&);

}  // namespace bridge
