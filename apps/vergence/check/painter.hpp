#pragma once

#include <array>
#include <memory>
#include <span>

#include <glm/ext/vector_uint4_sized.hpp>

#include <vergence/frame.hpp>
#include <vergence/stereo_layout.hpp>

#include "render/gpu.hpp"

namespace check {

struct Patch {
    vergence::TextureBounds where;
    glm::vec4 color;     ///< As a shader would write it.
    float depth = 1.0F;  ///< 1 is far.
};

/// A small mirror of a frame, read back from the GPU.
struct Readback {
    static constexpr std::uint32_t side = 32;  ///< Of each eye's half.

    std::array<glm::u8vec4, std::size_t{2} * side * side> pixels;

    /// sRGB, 0 to 255. (0, 0) is the eye's top left, and (1, 1) its bottom right.
    glm::vec3 at(vergence::Eye eye, glm::vec2 uv) const;
};

/// Fills rectangles in any kind of target, with no pipeline. Each call waits for the GPU.
class Painter {
public:
    static vergence::Result<std::unique_ptr<Painter>> create(const vergence::vulkan::Device& device);

    vergence::Result<> paint(const vergence::RenderTarget& target, std::span<const Patch> patches);
    vergence::Result<Readback> read_back(const vergence::Frame& frame);

private:
    vergence::Result<> create_mirror(const vergence::Graphics& graphics);

    /// Commands between these two come after all earlier work, and are done when the second returns.
    vergence::Result<> begin();
    vergence::Result<> end();
    void barrier();

    std::shared_ptr<const viewer::Gpu> gpu_;
    viewer::CommandPool pool_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    viewer::Fence done_;
    viewer::Memory memory_;
    viewer::Owned<VkImage, vkDestroyImage> image_;
    vergence::Texture mirror_;
    viewer::Buffer readable_;
};

}  // namespace check
