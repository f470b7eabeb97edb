#include <algorithm>
#include <bit>
#include <iterator>
#include <sstream>

#include "graphics/vulkan/runtime_needs.hpp"
#include "graphics/vulkan/vulkan_graphics.hpp"
#include "runtime/openvr/openvr_runtime.hpp"
#include "runtime/openvr/texture_binding.hpp"

namespace vergence::detail::openvr {
namespace {

using Names = std::vector<std::string>;

Names words_of(const std::string& text) {
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

Result<VkPhysicalDevice> headset_gpu(const Client& client, VkInstance instance) {
    std::uint64_t gpu = 0;
    client.system->GetOutputDevice(&gpu, vr::TextureType_Vulkan, instance);
    if (gpu == 0) return fail(ErrorCode::runtime_failed, "SteamVR does not say which GPU drives the headset");
    return reinterpret_cast<VkPhysicalDevice>(static_cast<std::uintptr_t>(gpu));
}

Names instance_extensions_of(const Client& client) {
    return words_of(read_text([&](char* buffer, std::uint32_t size) {
        return client.compositor->GetVulkanInstanceExtensionsRequired(buffer, size);
    }));
}

Names device_extensions_of(const Client& client, VkPhysicalDevice gpu) {
    return words_of(read_text([&](char* buffer, std::uint32_t size) {
        return client.compositor->GetVulkanDeviceExtensionsRequired(gpu, buffer, size);
    }));
}

class Needs final : public vulkan::RuntimeNeeds {
public:
    explicit Needs(std::unique_ptr<Client> client) : client_(std::move(client)) {}

    Result<Names> instance_extensions() const override { return instance_extensions_of(*client_); }
    Result<VkPhysicalDevice> gpu(VkInstance instance) const override { return headset_gpu(*client_, instance); }
    Result<Names> device_extensions(VkPhysicalDevice gpu) const override { return device_extensions_of(*client_, gpu); }

private:
    std::unique_ptr<Client> client_;
};

class VulkanBinding final : public TextureBinding {
public:
    explicit VulkanBinding(vulkan::VulkanGraphics& graphics) : TextureBinding(graphics), vulkan_(graphics) {}

    /// Where SteamVR names no GPU, a wrong one shows when a picture is refused.
    Result<> bind(const Client& client) override {
        const vulkan::Handles& handles = vulkan_.handles();
        VERGENCE_TRY(vulkan::check_instance(handles.instance, instance_extensions_of(client)));
        return vulkan::check_device(handles, headset_gpu(client, handles.instance).value_or(handles.gpu),
                                    device_extensions_of(client, handles.gpu));
    }

    bool has_explicit_timing() const override { return true; }
    bool takes(PixelFormat /*format*/) const override { return true; }
    bool keeps_first_size() const override { return false; }

private:
    static constexpr VkImageLayout lent_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;

    Result<> prepare(std::span<GpuImage* const> images, std::span<vr::Texture_t> textures) override {
        const vulkan::Handles& handles = vulkan_.handles();
        for (std::size_t i = 0; i < images.size(); ++i) {
            const auto& image = static_cast<const vulkan::VulkanImage&>(*images[i]);
            const ImageSpec& spec = image.spec();
            data_.at(i) = {std::bit_cast<std::uint64_t>(image.handle()),
                           handles.device,
                           handles.gpu,
                           handles.instance,
                           vulkan_.context().queue(),
                           handles.queue_family,
                           spec.size.width,
                           spec.size.height,
                           static_cast<std::uint32_t>(vulkan::to_vulkan(spec.format)),
                           spec.samples};
            textures[i] = {&data_[i], vr::TextureType_Vulkan, vr::ColorSpace_Auto};
        }
        return change_layouts(images, true);
    }

    Result<> restore(std::span<GpuImage* const> images) override { return change_layouts(images, false); }

    Result<> change_layouts(std::span<GpuImage* const> images, bool lending) {
        std::array<vulkan::VulkanImage*, most_at_once> distinct{};
        std::size_t count = 0;
        for (GpuImage* const each : images) {
            auto* const image = static_cast<vulkan::VulkanImage*>(each);
            if (std::ranges::count(distinct, image) == 0) distinct.at(count++) = image;
        }
        return vulkan_.change_layouts(std::span(distinct).first(count), lent_layout, !lending);
    }

    vulkan::VulkanGraphics& vulkan_;
    std::array<vr::VRVulkanTextureData_t, most_at_once> data_{};
};

}  // namespace

std::unique_ptr<TextureBinding> make_vulkan_binding(GraphicsDevice& graphics) {
    return std::make_unique<VulkanBinding>(static_cast<vulkan::VulkanGraphics&>(graphics));
}

std::unique_ptr<vulkan::RuntimeNeeds> ask_vulkan_needs() {
    auto client = Client::open(vr::VRApplication_Background, Client::Use::drawing);
    return client ? std::make_unique<Needs>(std::move(*client)) : nullptr;
}

}  // namespace vergence::detail::openvr
